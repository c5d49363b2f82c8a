import { groupBy } from '../model/collections';
import type { Measurement } from './measurement';
import { LATENCY_METRICS, THROUGHPUT_METRICS, type ComparedMetric, type RunRow } from './views';

/** A stored run, without its raw text and details. */
export interface Run extends Omit<RunRow, 'regressions'>, Pick<Measurement, 'settings'> {
  baseline: boolean;
}

export const COMPARED_METRICS: ComparedMetric[] = [...THROUGHPUT_METRICS, ...LATENCY_METRICS];

export const higherIsBetter = (metric: ComparedMetric): boolean =>
  THROUGHPUT_METRICS.some((each) => each === metric);

/** All that is known of how a run was made. What the tool printed wins over what someone typed. */
export function conditionsOf({ settings, context, cluster }: Run): Record<string, string> {
  const given = Object.entries({ ...context, cluster }).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  return { ...Object.fromEntries(given.map(([key, value]) => [key, String(value)])), ...settings };
}

/** A measured round trip is never quite the same twice. */
export function sameCondition(key: string, a: string | undefined, b: string | undefined): boolean {
  if (key !== 'rttMs' || a === undefined || b === undefined) return a === b;
  return Math.abs(Number(a) - Number(b)) <= Math.max(0.5, 0.2 * Math.max(Number(a), Number(b)));
}

export function alike(a: Run, b: Run, except: string[] = []): boolean {
  const [ours, theirs] = [conditionsOf(a), conditionsOf(b)];
  const keys = Object.keys({ ...ours, ...theirs }).filter((key) => !except.includes(key));
  return a.tool === b.tool && keys.every((key) => sameCondition(key, ours[key], theirs[key]));
}

/** The same output imported twice is still one run. */
export const distinct = (runs: Run[]): Run[] =>
  [...groupBy(runs, (run) => JSON.stringify(run.metrics)).values()].flatMap((same) => same.slice(0, 1));
