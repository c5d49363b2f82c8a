import type { Instant } from '@/server/model/vocabulary';

const MINUTE = 60;
const HOUR = 3600;
const DAY = 86_400;
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30]
  .concat([1, 2, 5, 10, 15, 30].map((count) => count * MINUTE))
  .concat([1, 2, 4, 6, 12].map((count) => count * HOUR))
  .concat([1, 2, 5, 10].map((count) => count * DAY));

function roundStep(atLeastSeconds: number): number {
  return ROUND_SECONDS.find((step) => step >= atLeastSeconds) ?? Math.ceil(atLeastSeconds / DAY) * DAY;
}

/** Round durations from zero to just above `maxSeconds`. */
export function durationTicks(maxSeconds: number): number[] {
  const step = roundStep(maxSeconds / 4);
  return Array.from({ length: Math.floor(maxSeconds / step) + 2 }, (_, index) => index * step);
}

/** Round moments on the viewer's clock. */
export function timeTicks(from: Instant, to: Instant): Instant[] {
  const step = roundStep((to - from) / 1000 / 7) * 1000;
  const offset = new Date(to).getTimezoneOffset() * MINUTE * 1000;
  const first = Math.ceil((from - offset) / step) * step + offset;
  return Array.from({ length: Math.floor((to - first) / step) + 1 }, (_, index) => first + index * step);
}
