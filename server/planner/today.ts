import { winnerOf } from '../model/assess';
import { formatDuration } from '../model/duration';
import { isRestorePoint, type Place } from '../model/facts';
import type { Assessment, CopyState, DatasetState } from '../model/results';
import { byScenario, type Scenario } from '../model/vocabulary';
import { across, roundTripTo, type Setting } from './blocks/block-type';
import { meets, meetsRpo, scenariosOf } from './candidates';
import { mergedCosts } from './costs';
import type { Block, CostLine, Figures, Spread, ThroughputLoss } from './plan-types';
import type { Base } from './search';
import { backgroundLoss, combinedLoss, snapshotLoss, synchronousLoss } from './throughput';

interface Running {
  block: Block;
  costs: CostLine[];
  loss: ThroughputLoss;
}

/** The worst that today's set-up allows. A restore point that nothing will follow promises no figure. */
function figuresToday(
  assessment: Assessment,
  scenario: Scenario,
  { reachSeconds = 0 }: Setting,
): Figures | undefined {
  const result = assessment.scenarios[scenario];
  const winner = winnerOf(assessment, result);
  if (result.rpoSeconds === null || !winner || result.status === 'unknown') return undefined;
  if (
    (isRestorePoint(winner) && result.designedRpoSeconds === null) ||
    (result.reachSeconds ?? Infinity) < reachSeconds
  )
    return undefined;
  const rpoSeconds = Math.ceil(Math.max(result.rpoSeconds, result.designedRpoSeconds ?? 0));
  return { rpoSeconds, rtoSeconds: result.rtoSeconds, guaranteed: result.guaranteed };
}

function spreadOf(places: Place[]): Spread {
  const differ = (key: 'node' | 'zone' | 'region' | 'cluster'): boolean =>
    new Set(places.flatMap((place) => place[key] ?? [])).size > 1;
  return differ('region') ? 'region' : differ('zone') ? 'zone' : 'node';
}

function nameOfReplicas(replicas: CopyState[]): string {
  const waited = replicas.filter(({ synchronous }) => synchronous).length;
  const counts = [
    [waited, 'synchronous'],
    [replicas.length - waited, 'asynchronous'],
  ].filter(([count]) => count);
  return `${counts.map((count) => count.join(' ')).join(' and ')} replica${replicas.length > 1 ? 's' : ''}`;
}

function runningIn({ copies }: DatasetState, share: number, setting: Setting): Running[] {
  const { pricing, workload } = setting;
  const of = (kind: CopyState['kind']): CopyState[] => copies.filter((copy) => copy.kind === kind);
  const [primary, replicas] = [of('primary')[0], of('replica')];
  const running: Running[] = [];
  const add = (
    block: Pick<Block, 'family' | 'name'> & Partial<Block>,
    costs: CostLine[],
    loss: ThroughputLoss,
  ): void =>
    void running.push({
      block: {
        product: block.name,
        synchronous: false,
        intervalSeconds: null,
        retention: null,
        locked: false,
        recipe: { kind: 'existing' },
        ...block,
      },
      costs,
      loss,
    });
  const scaled = (lines: CostLine[]): CostLine[] =>
    lines.map(({ item, monthly }) => ({ item, monthly: monthly && monthly * share }));

  const members = [...of('primary'), ...replicas];
  const extraDisks = members.reduce((sum, { storage }) => sum + Math.max(0, storage.length - 1), 0);
  if (extraDisks > 0) {
    const places = members.find(({ storage }) => storage.length > 1)?.storage ?? [];
    const spread = spreadOf(places);
    add(
      {
        family: 'storage-replication',
        name: `Storage with ${places.length} replicas${places.every(({ zone }) => zone) ? ` ${across(spread)}` : ''}`,
        synchronous: true,
      },
      scaled([pricing.volumes('Storage replicas', extraDisks), ...pricing.transfer(spread, extraDisks)]),
      synchronousLoss(workload, roundTripTo(spread, setting)),
    );
  } else if (primary?.place.zone === '*' && setting.site.disk === 'provider') {
    add(
      { family: 'storage-replication', name: 'A volume that spans zones', synchronous: true },
      scaled([pricing.volumes('Storage replicas', 1)]),
      synchronousLoss(workload, setting.site.zoneRttMs),
    );
  }
  if (replicas.length > 0) {
    const synchronous = replicas.some((copy) => copy.synchronous);
    const spreadTo = (copy: CopyState): Spread => spreadOf([primary?.place ?? {}, copy.place]);
    const waited = spreadOf([
      primary?.place ?? {},
      ...replicas.filter((copy) => copy.synchronous).map(({ place }) => place),
    ]);
    add(
      {
        family: 'database-replication',
        name: nameOfReplicas(replicas),
        synchronous,
      },
      [
        ...scaled([
          pricing.volumes('Standby volumes', replicas.length),
          ...replicas.flatMap((copy) => pricing.transfer(spreadTo(copy))),
        ]),
        pricing.line('Standby servers', 'standby', replicas.length),
      ],
      synchronous
        ? synchronousLoss(workload, roundTripTo(waited, setting))
        : backgroundLoss('Sending the log'),
    );
  }
  for (const kind of ['snapshot', 'backup'] as const) {
    const cuts = of(kind)
      .flatMap(({ dataTime }) => dataTime ?? [])
      .sort((a, b) => b - a);
    const [newest, second] = cuts;
    if (newest === undefined) continue;
    const intervalSeconds =
      second === undefined ? null : Math.max(60, Math.round((newest - second) / 60_000) * 60);
    const keptGiB =
      workload.sizeGiB +
      Math.max(
        pricing.keptChangesGiB,
        (workload.changeGiBPerDay * (newest - (cuts.at(-1) ?? newest))) / 86_400_000,
      );
    add(
      {
        family: 'snapshots',
        name: kind === 'snapshot' ? 'Snapshots' : 'Backups',
        intervalSeconds,
        retention: cuts.length,
        locked: of(kind).some(({ lockedUntil }) => lockedUntil !== null),
      },
      scaled([
        kind === 'snapshot'
          ? pricing.line('Snapshots', 'snapshot', keptGiB)
          : pricing.line('Object storage', 'objectStorage', keptGiB),
      ]),
      snapshotLoss(intervalSeconds ?? Infinity),
    );
  }
  if (of('log').length > 0) {
    add(
      { family: 'snapshots', name: 'A log archive' },
      scaled([pricing.line('Object storage', 'objectStorage', pricing.keptChangesGiB)]),
      backgroundLoss('Archiving', 0.02),
    );
  }
  return running;
}

/** Today's set-up, priced from the same book as the rest. */
export function todayAsBase(assessment: Assessment, setting: Setting): Base {
  const { datasets } = assessment;
  const total = datasets.reduce((sum, { sizeBytes }) => sum + (sizeBytes ?? 0), 0);
  const running = datasets.flatMap((dataset) =>
    runningIn(dataset, total > 0 ? (dataset.sizeBytes ?? 0) / total : 1 / datasets.length, setting),
  );
  const distinct = [...new Map(running.map((each) => [each.block.name, each])).values()];
  return {
    basis: 'addition',
    blocks: distinct.map(({ block }) => block),
    figures: byScenario((scenario) => figuresToday(assessment, scenario, setting)),
    costs: mergedCosts([setting.pricing.volumes('Volume', 1), ...running.flatMap(({ costs }) => costs)]),
    loss: combinedLoss(distinct.map(({ loss }) => loss)),
    disk: setting.site.disk,
  };
}

const STOPPAGES = ['schedule-paused', 'location-unavailable', 'schedule-passes-over'];

/** Where every miss comes from something that has stopped, mending that is the cheapest fix. */
export function repairFor(assessment: Assessment, base: Base, { targets, workload }: Setting): string | null {
  const missed = scenariosOf(targets).filter((scenario) => !meets(base.figures[scenario], targets[scenario]));
  const stopped = assessment.findings.find(({ code }) => STOPPAGES.includes(code));
  const repairs = missed.map((scenario) => {
    const result = assessment.scenarios[scenario];
    const [winner, target] = [winnerOf(assessment, result), targets[scenario] ?? {}];
    if (result.status === 'unknown') return `Get the evidence back first. ${result.explanation}`;
    const firm = { ...base.figures[scenario], rtoSeconds: result.rto?.firm ?? null } as Figures;
    if (
      result.status === 'at-risk' &&
      base.figures[scenario] &&
      meets(firm, target) &&
      (result.rto?.low ?? Infinity) <= (target.rtoSeconds ?? 0)
    ) {
      return 'Only assumed timings put it over its RTO. Time a restore before you pay for more.';
    }
    if (!winner || (meetsRpo(result, target) && !stopped)) return null;
    if (isRestorePoint(winner) && stopped) return stopped.message;
    const healthy = isRestorePoint(winner)
      ? result.designedRpoSeconds
      : (result.designedRpoSeconds ?? workload.replicaLagSeconds);
    if (!meets({ ...result, rpoSeconds: healthy }, target) || meetsRpo(result, target)) return null;
    const age = formatDuration(result.rpoSeconds ?? 0);
    return isRestorePoint(winner)
      ? `The schedule is enough, but its last ${winner.kind} is ${age} old. Get it running again.`
      : `The ${winner.kind} ${winner.label} is ${age} behind. Get it to catch up.`;
  });
  return repairs.length > 0 && repairs.every((repair) => repair !== null)
    ? [...new Set(repairs)].slice(0, 2).join(' ')
    : null;
}
