import type { Range } from '../model/vocabulary';
import type { PlanInputs } from './inputs';
import type { MeasuredLoss, ThroughputLoss } from './plan-types';

/** Predictions have been seen to be off by this share of the measured rate. */
const SPREAD = 0.25;

export type Load = Pick<PlanInputs['workload'], 'tps' | 'clients' | 'hotRows' | 'flushMs' | 'syncRttMs'>;

/** How many commits wait at once. A row's lock is held until the replica answers, so hot rows queue. */
function inFlight(clients: number, hotRows: number): number {
  return hotRows > 0 ? Math.max(1, (clients * hotRows) / (clients + hotRows - 1)) : clients;
}

/** Commits a second when each waits for a replica `rttMs` away, and when none waits. */
function rates(
  { tps, clients, flushMs, syncRttMs }: Load,
  hotRows: number,
  rttMs: number,
): { waiting: number; alone: number } {
  const waitOf = (roundTripMs: number): number => (roundTripMs + flushMs) / 1000 / inFlight(clients, hotRows);
  const own = Math.max(1 / tps - (syncRttMs === undefined ? 0 : waitOf(syncRttMs)), 0.01 / tps);
  return { waiting: 1 / (own + waitOf(rttMs)), alone: 1 / own };
}

/** Where the hot rows are not known, the range runs from none to one. */
export function predictThroughput(load: Load, rttMs: number): Range & { expected: number; alone: number } {
  const [best, worst] = [rates(load, load.hotRows ?? 0, rttMs), rates(load, load.hotRows ?? 1, rttMs)];
  const { waiting: expected, alone } = best;
  return {
    expected,
    alone,
    low: Math.min(expected, worst.waiting) * (1 - SPREAD),
    high: Math.min(alone, expected / (1 - SPREAD)),
  };
}

export const NO_LOSS: ThroughputLoss = { low: 0, high: 0, basis: 'assumed', note: '' };

export function synchronousLoss(load: Load, rttMs: number): ThroughputLoss {
  if (load.tps === 0) return NO_LOSS;
  const { low, high, alone } = predictThroughput(load, rttMs);
  const rows = load.hotRows === undefined ? ', with anything from no hot rows to one' : '';
  return {
    low: 1 - high / alone,
    high: 1 - low / alone,
    basis: 'formula',
    note: `Each commit waits ${rttMs} ms for a replica${rows}.`,
  };
}

export const ASYNCHRONOUS_STORAGE_LOSS: ThroughputLoss = {
  low: 0,
  high: 0.28,
  basis: 'published',
  note: 'Asynchronous DRBD cost 28% in a LINSTOR community test.',
};

export function backgroundLoss(what: string, high = 0.05): ThroughputLoss {
  return {
    low: 0,
    high,
    basis: 'assumed',
    note: `${what} is assumed to take up to ${Math.round(high * 100)}%.`,
  };
}

export function snapshotLoss(intervalSeconds: number): ThroughputLoss {
  const note = 'Scaled from the 1.8% that five-minute EBS snapshots cost in a Veeam test.';
  return { low: 0, high: (0.018 * 300) / intervalSeconds, basis: 'published', note };
}

/** The workload's own benchmark of the same thing, at about the same round trip. */
export function measuredLoss(
  measured: MeasuredLoss[] = [],
  of: MeasuredLoss['of'],
  rttMs?: number,
): ThroughputLoss | undefined {
  const near = (at?: number): boolean =>
    rttMs === undefined || (at !== undefined && Math.abs(at - rttMs) <= Math.max(0.5, rttMs * 0.2));
  const match = measured.find((each) => JSON.stringify(each.of) === JSON.stringify(of) && near(each.rttMs));
  return (
    match && {
      low: match.low,
      high: match.high,
      basis: 'measured',
      note: `Measured in "${match.experiment}".`,
    }
  );
}

/** Its basis is that of the largest part. */
export function combinedLoss(losses: ThroughputLoss[]): ThroughputLoss {
  const total = (end: keyof Range): number =>
    Math.round((1 - losses.reduce((left, loss) => left * (1 - loss[end]), 1)) * 1e4) / 1e4;
  const sorted = losses.toSorted((a, b) => b.high - a.high);
  const note = [...new Set(sorted.map((loss) => loss.note))].join(' ').trim();
  return { low: total('low'), high: total('high'), basis: (sorted[0] ?? NO_LOSS).basis, note };
}

export function formatLoss({ low, high }: Range): string {
  const percent = (share: number): string => (share * 100).toFixed(share > 0 && share < 0.095 ? 1 : 0);
  if (high > 0 && high < 0.001) return 'under 0.1%';
  return percent(low) === percent(high)
    ? `${percent(high)}%`
    : low <= 0
      ? `up to ${percent(high)}%`
      : `${percent(low)} to ${percent(high)}%`;
}
