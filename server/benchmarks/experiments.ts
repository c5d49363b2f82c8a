import { groupBy } from '../model/collections';
import { AppError } from '../platform/errors';
import { compareRuns } from './compare';
import { type Run } from './run';
import type { Comparison, Experiment } from './views';

/** Each experiment's labels against its baseline, or else against the label that ran first. Newest first. */
export function experimentsOf(runs: Run[]): Experiment[] {
  const usable = runs
    .filter((run) => run.experiment !== null && run.incomplete === null)
    .sort((a, b) => a.ranAt - b.ranAt);
  return [...groupBy(usable, (run) => run.experiment ?? '')]
    .map(([name, own]) => ({
      name,
      ranAt: own.at(-1)?.ranAt ?? 0,
      // A sweep is compared step by step.
      comparisons: [...groupBy(own, (run) => `${run.tool} ${run.context.workloads}`).values()].flatMap(
        againstBaseline,
      ),
    }))
    .filter(({ comparisons }) => comparisons.length > 0)
    .sort((a, b) => b.ranAt - a.ranAt);
}

function againstBaseline(runs: Run[]): Comparison[] {
  const sides = [...groupBy(runs, (run) => run.label ?? run.id).values()];
  const baseline = sides.find((side) => side.some((run) => run.baseline)) ?? sides[0] ?? [];
  return sides
    .filter((side) => side !== baseline)
    .flatMap((variant) => {
      try {
        const comparison = compareRuns(baseline, variant);
        const step = variant[0]?.context.workloads;
        if (step) comparison.variant.label += ` at ${step} workloads`;
        return comparison;
      } catch (error) {
        if (error instanceof AppError) return [];
        throw error;
      }
    });
}
