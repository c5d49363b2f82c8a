import { percentile } from './collections';
import { longestCronGapSeconds } from './cron';
import { formatDuration } from './duration';
import { isRestorePoint, warning, type Finding, type Schedule } from './facts';
import type { DatasetScene, Scene } from './scene';
import type { Instant } from './vocabulary';

/** However quick a schedule is, a run is not called hung before this. */
const PATIENCE_SECONDS = 15 * 60;

export const scheduleName = ({ id, label }: Schedule): string => label ?? `Schedule ${id}`;

export function longestGapSeconds({ cron, timeZone, intervalSeconds }: Schedule): number | undefined {
  return cron ? longestCronGapSeconds(cron, timeZone) : intervalSeconds;
}

/** Why a schedule will bring no further copy of this data until someone acts. */
export function stoppageOf(schedule: Schedule): string | null {
  const name = scheduleName(schedule);
  if (schedule.paused) return `${name} is paused`;
  if (schedule.unavailable) return `${name} has nowhere to write`;
  return schedule.passesOver ? `${name} leaves this data out` : null;
}

function delaysOf({ copies }: DatasetScene, { id }: Schedule): number[] {
  return copies.flatMap(({ copy }) =>
    copy.schedule === id && isRestorePoint(copy) && copy.usableFrom && copy.dataTime
      ? [(copy.usableFrom - copy.dataTime) / 1000]
      : [],
  );
}

function hungAt(dataset: DatasetScene, schedule: Schedule): Instant {
  if (schedule.runningSince === undefined) return Infinity;
  const usual = percentile(delaysOf(dataset, schedule), 0.95);
  // With no finished run to go by, it has until the next one is due.
  const allowed = usual === undefined ? (longestGapSeconds(schedule) ?? 86_400) : 3 * usual;
  return schedule.runningSince + Math.ceil(Math.max(allowed, PATIENCE_SECONDS) * 1000);
}

/** When a run that is under way would next count as hung. */
export function nextHang({ datasets, at }: Scene): Instant {
  const moments = datasets.flatMap(
    (dataset) => dataset.schedules?.map((each) => hungAt(dataset, each)) ?? [],
  );
  return Math.min(...moments.filter((moment) => moment > at));
}

export function scheduleFindings(
  { at, target }: Scene,
  dataset: DatasetScene,
  schedule: Schedule,
): Finding[] {
  const { paused, failing, passesOver, unavailable, inspect, resume, keepSeconds, keepCount } = schedule;
  const name = scheduleName(schedule);
  const see = inspect ? ` See: ${inspect}` : '';
  const gap = longestGapSeconds(schedule);
  const usual = percentile(delaysOf(dataset, schedule), 0.5);
  // The oldest point is dropped as the newest arrives, so a count reaches one gap less than it seems to.
  const reach = keepSeconds ?? (keepCount && gap ? (keepCount - 1) * gap : undefined);
  const wanted = target.minReachSeconds ?? 0;
  const reachedByAnother = dataset.copies.some(
    ({ copy, unusable }) => isRestorePoint(copy) && !unusable && at - (copy.dataTime ?? at) >= wanted * 1000,
  );
  const messages: Record<string, string | false | undefined | 0> = {
    'schedule-paused': paused && `${name} is paused. Resume it${resume ? `: ${resume}` : '.'}`,
    'location-unavailable':
      unavailable &&
      `${name} has nowhere to write: ${unavailable}. Check the location's address and credentials.${see}`,
    'schedule-passes-over':
      passesOver &&
      `${name} leaves out ${dataset.id}: ${passesOver}. Change it so that it takes the data.${see}`,
    'schedule-failing':
      failing && `${name} is failing: ${failing}. Mend the cause, then run it once by hand.${see}`,
    'schedule-hung':
      at >= hungAt(dataset, schedule) &&
      `${name} has a run that is taking far longer than it should, and most tools start no other meanwhile. End it or delete it.${see}`,
    'schedule-slow':
      gap &&
      usual &&
      usual > gap &&
      `${name} runs every ${formatDuration(gap)}, but a run takes ${formatDuration(usual)}. Lengthen the interval, or use a quicker method such as snapshots.`,
    'retention-under-interval':
      gap &&
      keepSeconds &&
      keepSeconds < gap + (usual ?? 0) &&
      `${name} keeps each copy for ${formatDuration(keepSeconds)}, but the next can be ${formatDuration(gap + (usual ?? 0))} away, so at times there is none. Keep them longer.`,
    'retention-under-reach':
      reach !== undefined &&
      reach < wanted &&
      !reachedByAnother &&
      `${name} reaches back only ${formatDuration(reach)}, and the tier asks for ${formatDuration(wanted)}. Keep more, or keep them longer.`,
  };
  return Object.entries(messages).flatMap(([code, message]) => (message ? [warning(code, message)] : []));
}
