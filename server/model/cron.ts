import { Cron } from 'croner';
import type { Instant } from './vocabulary';

const DAY_MS = 86_400_000;
// Any fixed leap year serves: it holds every month length and both daylight-saving changes.
const SURVEY_START = Date.UTC(2024, 0, 1);

const parse = (expression: string, timeZone = 'UTC'): Cron =>
  new Cron(expression, timeZone === 'UTC' ? { utcOffset: 0 } : { timezone: timeZone });

export function isValidCron(expression: string, timeZone?: string): boolean {
  try {
    // The library also takes a date, for a single run.
    return !expression.includes(':') && parse(expression, timeZone).nextRun(new Date(SURVEY_START)) !== null;
  } catch {
    return false;
  }
}

export function nextCronRun(expression: string, timeZone: string | undefined, after: Instant): Instant {
  return parse(expression, timeZone).nextRun(new Date(after))?.getTime() ?? Infinity;
}

const longestGaps = new Map<string, number>();

export function longestCronGapSeconds(expression: string, timeZone?: string): number {
  const key = JSON.stringify([expression, timeZone]);
  if (longestGaps.size > 10_000) longestGaps.clear();
  const gap = longestGaps.get(key) ?? surveyGaps(parse(expression, timeZone));
  longestGaps.set(key, gap);
  return gap;
}

/** Every day with runs has the same ones, so one day is walked run by run and the rest day by day. */
function surveyGaps(cron: Cron): number {
  const next = (after: Instant): Instant => cron.nextRun(new Date(after))?.getTime() ?? Infinity;
  const first = next(SURVEY_START - 1000);
  const runs = [first];
  for (let run = next(first); run <= first + DAY_MS && runs.length < 1500; run = next(run)) runs.push(run);
  let longest = Math.max(0, ...runs.slice(1).map((run, index) => run - (runs[index] ?? run)));

  // A longer gap must hold one of these probes, which are never further apart than half a day.
  const step = Math.max(longest, DAY_MS / 2);
  for (let probe = first + 1000; probe < first + 370 * DAY_MS;) {
    const following = next(probe);
    const preceding = cron.previousRuns(1, new Date(following))[0]?.getTime() ?? first;
    longest = Math.max(longest, following - preceding);
    probe = Math.max(probe + step, following + 1000);
  }
  return longest / 1000;
}
