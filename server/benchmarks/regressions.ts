import { alike, COMPARED_METRICS, distinct, higherIsBetter, type Run } from './run';
import { geometricMean, predictionInterval } from './statistics';
import type { Regression } from './views';

const LEAST_RUNS = 3;
const MOST_RUNS = 10;
/** Very steady runs must not make a finding of a trifle. */
const LEAST_CHANGE = 0.1;

/** Figures that the same test's earlier runs on the same storage class make very unlikely. `others` is newest first. */
export function regressionsOf(run: Run, others: Run[]): Regression[] {
  if (run.incomplete !== null || run.context.storageClass === undefined) return [];
  const like = others
    .filter(
      (other) =>
        other.ranAt < run.ranAt &&
        other.incomplete === null &&
        other.context.storageClass === run.context.storageClass,
    )
    .filter((other) => (run.experiment === null || other.experiment !== run.experiment) && alike(run, other));
  const earlier = distinct(like).slice(0, MOST_RUNS);
  return COMPARED_METRICS.flatMap((metric) => {
    const values = earlier.map((other) => other.metrics[metric] ?? 0).filter((value) => value > 0);
    const value = run.metrics[metric];
    if (value === undefined || values.length < LEAST_RUNS) return [];
    const [usual, expected] = [geometricMean(values), predictionInterval(values)];
    const change = value / usual - 1;
    const worse = higherIsBetter(metric)
      ? change < Math.min(expected.low, -LEAST_CHANGE)
      : change > Math.max(expected.high, LEAST_CHANGE);
    return worse ? [{ metric, change, earlier: usual, earlierRuns: values.length }] : [];
  });
}
