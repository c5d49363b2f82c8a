import { percentile } from '../model/collections';
import type { Copy, Schedule } from '../model/facts';
import { longestGapSeconds } from '../model/schedule-findings';
import type { Instant } from '../model/vocabulary';

/** Restore points with the same key were made by the same schedule or script. */
export const seriesKey = ({ schedule, source, kind }: Copy): string => schedule ?? `\0${source}\0${kind}`;

export function declaredSeconds(schedules: Schedule[] = [], key: string): number | undefined {
  const schedule = schedules.find(({ id }) => id === key);
  return schedule && longestGapSeconds(schedule);
}

/** The median gap between the newest few cuts. */
export function observedSeconds(cuts: Instant[]): number | undefined {
  const newest = [...new Set(cuts)].sort((a, b) => b - a).slice(0, 4);
  return percentile(
    newest.slice(1).map((cut, index) => ((newest[index] ?? cut) - cut) / 1000),
    0.5,
  );
}
