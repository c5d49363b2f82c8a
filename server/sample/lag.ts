import type { Instant, Span } from '../model/vocabulary';
import type { Follower } from './blueprint';
import { smoothNoise } from './noise';

/** Seconds of backlog that a follower clears in each second after a stall. */
const CATCH_UP_RATE = 9;
const MAX_STEPS = 6;
const MIN_STEP_MS = 10_000;

/** Each stall, with the time that it takes to catch up. */
export function disruptions(follower: Follower): (Span & { resumesAt: Instant })[] {
  return (follower.stalls ?? []).map(({ from, until }) => ({
    from,
    resumesAt: until,
    until: until + Math.ceil((until - from) / CATCH_UP_RATE / 1000) * 1000,
  }));
}

export function lagSecondsAt(follower: Follower, key: string, at: Instant): number {
  // Wanders slowly enough that the data time never runs backwards.
  const usual = (moment: Instant): number =>
    follower.lagSeconds * (0.4 + 0.6 * smoothNoise(key, moment / 1000 / (10 + 2 * follower.lagSeconds)));
  const disruption = disruptions(follower).find(({ from, until }) => from <= at && at < until);
  if (!disruption) return usual(at);
  const { from, resumesAt, until } = disruption;
  const stalled = usual(from) + (Math.min(at, resumesAt) - from) / 1000;
  if (at <= resumesAt) return stalled;
  return stalled + ((usual(until) - stalled) * (at - resumesAt)) / (until - resumesAt);
}

/** The points of a report's lag line, from `since` to the report's own moment. */
export function lagPoints(follower: Follower, key: string, since: Instant, at: Instant): [number, number][] {
  const point = (moment: Instant): [number, number] => [
    (moment - at) / 1000,
    Math.ceil(lagSecondsAt(follower, key, moment) * 1000) / 1000,
  ];
  if (since === at) return [point(at)];
  const steps = follower.lagSeconds === 0 ? 1 : Math.min(MAX_STEPS, Math.ceil((at - since) / MIN_STEP_MS));
  return Array.from({ length: steps + 1 }, (_, step) =>
    point(since + Math.round(((at - since) * step) / steps)),
  );
}
