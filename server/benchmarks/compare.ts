import { AppError } from '../platform/errors';
import { COMPARED_METRICS, conditionsOf, distinct, higherIsBetter, sameCondition, type Run } from './run';
import { geometricMean, pairedInterval, widened, unpairedInterval } from './statistics';
import type { ComparedMetric, Comparison, MetricChange } from './views';

const UNKNOWN = 'not known';
/** What a user sets out to vary. Any other difference is taken for an accident, unless they name it. */
const SUBJECTS = [
  'synchronousCommit',
  'protocol',
  'snapshots',
  'storageClass',
  'replicas',
  'link',
  'rttMs',
  'workloads',
];

const NOUNS: Record<ComparedMetric, string> = {
  tps: 'Throughput',
  readIops: 'Read IOPS',
  writeIops: 'Write IOPS',
  readBytesPerSecond: 'Read bandwidth',
  writeBytesPerSecond: 'Write bandwidth',
  latencyAvgMs: 'Average latency',
  latencyP95Ms: 'p95 latency',
  latencyP99Ms: 'p99 latency',
  fsyncAvgMs: 'fsync latency',
};

/** Percentiles come from histograms whose steps are up to 2% apart, so runs may agree on one by rounding alone. */
const RESOLUTION: Partial<Record<ComparedMetric, number>> = { latencyP95Ms: 0.02, latencyP99Ms: 0.02 };

/** Baseline against variant. `compared` names the condition that is meant to differ. */
export function compareRuns(baselineRuns: Run[], variantRuns: Run[], compared?: string): Comparison {
  const all = [...baselineRuns, ...variantRuns];
  const tool = refuseUnlike(all);
  const [ours, theirs] = [distinct(baselineRuns), distinct(variantRuns)];
  const pairs = pairsOf(ours, theirs);
  const [baseline, variant] = pairs ?? [ours, theirs];
  const changes = COMPARED_METRICS.flatMap((metric) => changeIn(metric, baseline, variant, !!pairs));
  const [headline] = changes;
  if (!headline) throw new AppError('invalid', 'These runs have no figure in common.');

  const { differences, mixed } = differencesOf(baseline, variant);
  const subject =
    compared ??
    SUBJECTS.find((key) => differences.some((each) => each.key === key) && !mixed.includes(key)) ??
    null;
  const copies = all.length - ours.length - theirs.length;
  const left = all.length - copies - baseline.length - variant.length;
  const warnings = [
    ...differences
      .filter(({ key }) => key !== subject && !mixed.includes(key))
      .map(
        ({ key, baseline, variant }) =>
          `The runs also differ in ${words(key)}: ${baseline} against ${variant}.`,
      ),
    ...mixed.map((key) => `Runs on the same side differ in ${words(key)}.`),
    ...(left > 0 ? [`${left} of the runs had no partner in their round, and are left out.`] : []),
    ...(copies > 0 ? [`${copies} of the runs had the very figures of another, and are left out.`] : []),
    ...failureWarning(all),
  ];
  const side = (runs: Run[], fallback: string): Comparison['baseline'] => ({
    label: [...new Set(runs.flatMap(({ label }) => label ?? []))].join(', ') || fallback,
    runIds: runs.map(({ id }) => id),
  });
  const sides = { baseline: side(baseline, 'baseline'), variant: side(variant, 'variant') };
  return {
    tool,
    ...sides,
    paired: !!pairs,
    summary: summaryOf(headline),
    changes,
    compared: subject,
    differences,
    warnings,
  };
}

function refuseUnlike(runs: Run[]): Run['tool'] {
  const broken = runs.find((run) => run.incomplete !== null);
  if (broken) {
    throw new AppError(
      'invalid',
      `An incomplete run can't be compared (${broken.label ?? broken.tool}: ${broken.incomplete}).`,
    );
  }
  if (new Set(runs.map(({ id }) => id)).size < runs.length)
    throw new AppError('invalid', 'A run can be picked only once.');
  const [tool, ...others] = new Set(runs.map((run) => run.tool));
  if (!tool || others.length > 0) {
    throw new AppError(
      'invalid',
      `Runs of different tools can't be compared: ${[tool, ...others].join(' and ')}.`,
    );
  }
  return tool;
}

/** The runs of each round that has one on both sides, in the same order. Null unless there are two such rounds. */
function pairsOf(baseline: Run[], variant: Run[]): [Run[], Run[]] | null {
  const byRound = (runs: Run[]): Map<string, Run> =>
    new Map(
      runs
        .filter((run) => run.experiment !== null && run.round !== null)
        .map((run) => [`${run.round} ${run.experiment}`, run]),
    );
  const [ours, theirs] = [byRound(baseline), byRound(variant)];
  if (ours.size < baseline.length || theirs.size < variant.length) return null;
  const rounds = [...ours.keys()].filter((round) => theirs.has(round));
  const pick = (runs: Map<string, Run>): Run[] => rounds.flatMap((round) => runs.get(round) ?? []);
  return rounds.length >= 2 ? [pick(ours), pick(theirs)] : null;
}

function changeIn(
  metric: ComparedMetric,
  baselineRuns: Run[],
  variantRuns: Run[],
  paired: boolean,
): MetricChange[] {
  const valuesOf = (runs: Run[]): number[] => runs.map((run) => run.metrics[metric] ?? 0);
  const [baselineValues, variantValues] = [valuesOf(baselineRuns), valuesOf(variantRuns)];
  if ([...baselineValues, ...variantValues].some((value) => value <= 0)) return [];
  const [baseline, variant] = [geometricMean(baselineValues), geometricMean(variantValues)];
  const repeated = baselineRuns.length > 1 && variantRuns.length > 1;
  const interval = repeated
    ? widened(
        (paired ? pairedInterval : unpairedInterval)(baselineValues, variantValues),
        RESOLUTION[metric] ?? 0,
      )
    : null;
  const rose = variant > baseline;
  const clear = interval && (interval.low > 0 || interval.high < 0);
  const verdict = !interval
    ? 'too-few'
    : !clear
      ? 'unclear'
      : rose === higherIsBetter(metric)
        ? 'better'
        : 'worse';
  return [
    {
      metric,
      baseline,
      variant,
      baselineValues,
      variantValues,
      change: variant / baseline - 1,
      interval,
      verdict,
    },
  ];
}

function differencesOf(
  baseline: Run[],
  variant: Run[],
): { differences: Comparison['differences']; mixed: string[] } {
  const [ours, theirs] = [baseline.map(conditionsOf), variant.map(conditionsOf)];
  const all = [...ours, ...theirs];
  const varies = (key: string, among: Record<string, string>[]): boolean =>
    among.some((conditions) => !sameCondition(key, conditions[key], among[0]?.[key]));
  const listed = (key: string, among: Record<string, string>[]): string =>
    [...new Set(among.map((conditions) => conditions[key] ?? UNKNOWN))].join(', ');
  const keys = [...new Set(all.flatMap(Object.keys))].filter((key) => varies(key, all));
  return {
    differences: keys.map((key) => ({ key, baseline: listed(key, ours), variant: listed(key, theirs) })),
    mixed: keys.filter((key) => varies(key, ours) || varies(key, theirs)),
  };
}

function failureWarning(runs: Run[]): string[] {
  const shares = runs.map(
    ({ metrics: { failedTransactions: failed = 0, skippedTransactions: skipped = 0, transactions = 0 } }) =>
      failed + skipped > 0 ? (failed + skipped) / (failed + skipped + transactions) : 0,
  );
  const worst = Math.max(...shares);
  return worst >= 0.01 ? [`In one run ${percent(worst)} of the transactions failed or were skipped.`] : [];
}

const words = (key: string): string =>
  ({ rttMs: 'round trip (ms)' })[key] ?? key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

function percent(fraction: number): string {
  const value = Math.abs(fraction) * 100;
  return `${value.toFixed(value < 9.95 ? 1 : 0)}%`;
}

const signed = (fraction: number): string => `${fraction < 0 ? '−' : '+'}${percent(fraction)}`;

function summaryOf({
  metric,
  change,
  interval,
  verdict,
  baselineValues,
  variantValues,
}: MetricChange): string {
  const noun = NOUNS[metric];
  if (!interval) {
    const runs =
      baselineValues.length === 1 && variantValues.length === 1 ? 'one run each' : 'a single run on one side';
    return `${noun} differs by ${signed(change)}, but ${runs} is too few to tell.`;
  }
  const range = `95% interval ${signed(interval.low)} to ${signed(interval.high)}`;
  if (verdict === 'unclear') return `${noun} shows no clear change: ${signed(change)}, ${range}.`;
  return `${noun} is ${percent(change)} ${change < 0 ? 'lower' : 'higher'} (${range}).`;
}
