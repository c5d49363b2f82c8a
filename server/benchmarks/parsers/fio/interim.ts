import type { Found } from '../reader';

export interface Report extends Found {
  /** When fio printed it, in seconds. */
  clock?: number;
  /** It has a heading of its own. */
  first?: boolean;
}

const names = ({ run }: Report): string => run.jobs.map(({ name }) => name).join();

/**
 * `--status-interval` prints the totals so far, again and again. Those are not repeats, so only the last
 * is kept. They show by having run longer than the one before by just the time between the two.
 */
export function lastReports(reports: Report[], toleranceSeconds: number): Found[] {
  const kept: Report[] = [];
  let continued = false;
  for (const report of reports) {
    const before = kept.at(-1);
    const longer = (report.run.metrics.durationSeconds ?? NaN) - (before?.run.metrics.durationSeconds ?? NaN);
    const later = (report.clock ?? NaN) - (before?.clock ?? NaN);
    // Runs in pods that started together end together too.
    const leastGrowth: number = continued ? 0 : 0.5;
    continued =
      !!before &&
      !report.first &&
      names(before) === names(report) &&
      longer >= leastGrowth &&
      Math.abs(later - longer) <= toleranceSeconds;
    if (continued) kept.pop();
    kept.push(report);
  }
  return kept;
}
