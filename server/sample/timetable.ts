import { covers, type Instant, type Span } from '../model/vocabulary';
import type { ClusterBlueprint } from './blueprint';
import { disruptions } from './lag';

export const LIVE_INTERVAL_SECONDS = 30;

/** No series may be kept for less than this, or some of its points would never be listed. */
export const LONGEST_INTERVAL_SECONDS = 12 * 3600;

/** When a report is made, and how long after it the next is promised. */
export interface Slot {
  at: Instant;
  intervalSeconds: number;
}

/** The moments at which something happens that a report must tell of at once. */
function events(cluster: ClusterBlueprint): Instant[] {
  const edges = (spans: Span[] = []): Instant[] => spans.flatMap(({ from, until }) => [from, until]);
  return cluster.workloads.flatMap((workload) => [
    ...edges(workload.blindSpots),
    ...workload.datasets.flatMap(({ series = [], followers = [] }) => [
      ...series.flatMap(({ pauses, failures }) => [...edges(pauses), ...edges(failures)]),
      ...followers.flatMap(disruptions).flatMap(({ from, resumesAt, until }) => [from, resumesAt, until]),
    ]),
  ]);
}

/**
 * The slot at `at`. The distant past is told in few reports, which come closer together towards `now`.
 * A report vouches for three intervals, so they also close in before an outage.
 */
function slotAt(cluster: ClusterBlueprint, at: Instant, now: Instant): Slot {
  const horizon = Math.min(
    now,
    ...(cluster.outages ?? []).map(({ from }) => from).filter((from) => from > at),
  );
  const stride = Math.floor((horizon - at) / 3000);
  const untilEvent = events(cluster)
    .filter((event) => event > at)
    .map((event) => Math.ceil((event - at) / 1000));
  return {
    at,
    intervalSeconds: Math.min(
      Math.max(stride, LIVE_INTERVAL_SECONDS),
      LONGEST_INTERVAL_SECONDS,
      ...untilEvent,
    ),
  };
}

/** The slot after `previous`, or null while it is not due. */
function nextSlot(cluster: ClusterBlueprint, previous: Slot, now: Instant): Slot | null {
  const promised = previous.at + previous.intervalSeconds * 1000;
  const at = cluster.outages?.find((outage) => covers(outage, promised))?.until ?? promised;
  return at <= now ? slotAt(cluster, at, now) : null;
}

/** The slots that are due by `now`: those after a slot that was sent, or all from a first moment. */
export function slotsAfter(cluster: ClusterBlueprint, start: Slot | Instant, now: Instant): Slot[] {
  const slots: Slot[] = [];
  let slot = typeof start === 'number' ? slotAt(cluster, start, now) : nextSlot(cluster, start, now);
  for (; slot; slot = nextSlot(cluster, slot, now)) slots.push(slot);
  return slots;
}
