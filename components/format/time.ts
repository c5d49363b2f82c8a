import { formatDuration } from '@/server/model/duration';
import type { Instant } from '@/server/model/vocabulary';

const CLOCK = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const DAY = { day: 'numeric', month: 'short' } as const;

const moment = new Intl.DateTimeFormat('en-GB', {
  ...DAY,
  year: 'numeric',
  ...CLOCK,
  second: '2-digit',
  timeZoneName: 'short',
});
const zonedClock = new Intl.DateTimeFormat('en-GB', { ...CLOCK, second: '2-digit', timeZoneName: 'short' });
const clock = new Intl.DateTimeFormat('en-GB', CLOCK);
const day = new Intl.DateTimeFormat('en-GB', DAY);
const utcDay = new Intl.DateTimeFormat('en-GB', { ...DAY, timeZone: 'UTC' });

export const formatMoment = (at: Instant): string => moment.format(at);
export const formatZonedClock = (at: Instant): string => zonedClock.format(at);
export const formatClock = (at: Instant): string => clock.format(at);
export const formatDay = (at: Instant): string => day.format(at);
export const formatUtcDay = (at: Instant): string => utcDay.format(at);

export function zoneName(at: Instant): string {
  return zonedClock.formatToParts(at).find((part) => part.type === 'timeZoneName')?.value ?? '';
}

export function formatAgo(at: Instant, now: Instant): string {
  const seconds = Math.round((now - at) / 1000);
  return seconds < 1 ? 'just now' : `${formatDuration(seconds)} ago`;
}
