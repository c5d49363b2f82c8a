import type { Copy, Place, Quorum, Recovery, Schedule } from '../../model/facts';
import type { Instant } from '../../model/vocabulary';
import type { Pricing } from '../costs';
import type { Installable, PlanInputs } from '../inputs';
import type { Block, Burden, CostLine, MeasuredLoss, Spread, ThroughputLoss } from '../plan-types';

/** What a block is fitted to. */
export interface Setting extends PlanInputs {
  pricing: Pricing;
  measuredLosses?: MeasuredLoss[];
}

/** How often a block that runs on a schedule may do so. */
export interface Cadence {
  leastSeconds: number;
  /** Why it can't run more often. */
  limit: string;
  mostSeconds?: number;
  /** Only intervals that divide an hour or a day. */
  evenOnly?: boolean;
  mostKept?: number;
  /** From a copy's cut until it is usable. */
  delaySeconds(intervalSeconds: number): number;
  /** Each run takes a snapshot of the provider's disk, of which there may be so many an hour in all. */
  snapshotsPerHour?: number;
}

/** One way to run a block. All zero for one with no schedule. */
export interface Pace {
  intervalSeconds: number;
  delaySeconds: number;
  retention: number;
}

export interface Moment {
  at: Instant;
  /** From 0, just after a copy became usable, to 1, just before the next does. */
  phase: number;
}

/** The facts that a block would add to a dataset. */
export interface Contribution {
  primary?: Partial<Copy>;
  copies?: (Copy & { lagSeconds?: number })[];
  quorums?: Quorum[];
  schedules?: Schedule[];
  recovery?: Recovery;
}

export interface BlockType extends Pick<Block, 'family' | 'product' | 'name' | 'synchronous' | 'recipe'> {
  /** A strategy has at most one block in each. */
  slot: 'storage' | 'database' | 'remote' | 'snapshots' | 'export' | 'locked' | 'log';
  locked?: boolean;
  /** Why it can't be used here, whatever the targets. */
  refusal?: string | false;
  /** It may turn asynchronous by itself, so no target of zero can be planned on it. */
  mayFallBack?: boolean;
  /** What it puts the volume on, and what it must find the volume on. */
  givesDisk?: 'software';
  needsDisk?: 'provider' | 'software';
  installs?: Installable;
  cadence?: Cadence;
  /** For a log: its base copies are daily, whatever its own interval. */
  dailyBase?: boolean;
  burden: Partial<Burden>;
  facts(pace: Pace, moment: Moment, onCloudDisk: boolean): Contribution;
  costs(pace: Pace): CostLine[];
  loss(pace: Pace): ThroughputLoss;
}

export const PRIMARY = 'primary';

const SAME_ZONE_RTT_MS = 0.2;
const HOME: Place = { node: 'node-0', zone: 'a', region: 'home', cluster: 'self' };

/** Where the member with this index goes. The primary's is 0. With two zones, the third joins the second. */
export function placeOf(index: number, spread: Spread, { site }: PlanInputs): Place {
  const node = `node-${index}`;
  if (index === 0 || spread === 'node') return { ...HOME, node };
  if (spread === 'zone') return { ...HOME, node, zone: 'abc'[Math.min(index, site.zones - 1, 2)] };
  return { node, zone: `far-${index}`, region: `region ${index + 1}`, cluster: `cluster ${index + 1}` };
}

/** Outside the cluster, and tied to no zone. */
export const storeIn = (otherRegion: boolean): Place => ({
  node: '*',
  zone: '*',
  region: otherRegion ? 'region 2' : 'home',
  cluster: '*',
});

export function roundTripTo(spread: Spread, { site }: PlanInputs): number {
  return { node: Math.min(SAME_ZONE_RTT_MS, site.zoneRttMs), zone: site.zoneRttMs, region: site.regionRttMs }[
    spread
  ];
}

export const across = (spread: Spread): string => (spread === 'node' ? 'in one zone' : `across ${spread}s`);

export const tooFewZones = (spread: Spread, { site }: PlanInputs, needed = 2): string | false =>
  spread === 'zone' && site.zones < needed && `It needs ${needed} zones, and the site has ${site.zones}.`;

/** The newest two restore points of a series, and the oldest. */
export function seriesOf(
  id: string,
  pace: Pace,
  { at, phase }: Moment,
  copy: Omit<Copy, 'id'>,
  locked = false,
): Required<Pick<Contribution, 'copies' | 'schedules'>> {
  const [step, delay] = [pace.intervalSeconds * 1000, pace.delaySeconds * 1000];
  const newest = at - delay - Math.round(phase * (step - 1));
  const copies = [...new Set([0, 1, pace.retention - 1])].map((back): Copy => {
    const dataTime = newest - back * step;
    const lockedUntil = locked ? dataTime + delay + pace.retention * step : undefined;
    return {
      ...copy,
      id: `${id}-${back}`,
      schedule: id,
      dataTime,
      usableFrom: dataTime + delay,
      lockedUntil,
    };
  });
  return { copies, schedules: [{ id, intervalSeconds: pace.intervalSeconds }] };
}

/** A live copy that is brought up to date once in each interval. */
export function periodicLag(
  { intervalSeconds, delaySeconds }: Pace,
  { phase }: Moment,
): { lagSeconds: number; maxLagSeconds: number } {
  return {
    lagSeconds: delaySeconds + phase * intervalSeconds,
    maxLagSeconds: delaySeconds + intervalSeconds,
  };
}

/** The seconds that it takes to move one interval's changes. */
export function changesTake({ workload }: PlanInputs, intervalSeconds: number, mibPerSecond: number): number {
  return (
    (Math.min(workload.sizeGiB, (workload.changeGiBPerDay * intervalSeconds) / 86_400) * 1024) / mibPerSecond
  );
}
