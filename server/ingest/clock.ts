import type { Instant } from '../model/vocabulary';
import { AppError } from '../platform/errors';
import { REPORT_LIMITS, type Envelope } from './report-schema';

const AHEAD_SECONDS = 2;
// A slow upload looks just like a clock that is behind.
const BEHIND_SECONDS = 10;
const JITTER_SECONDS = 2;
const MAX_OBSERVED_AFTER_SENT_MS = 60_000;

/** How far the reporter's clock is ahead of the server's. */
export function measuredSkew({ sentAt }: Envelope, now: Instant): number {
  return Math.round(Date.parse(sentAt) - now) / 1000;
}

/** The whole seconds to take off the reporter's times. It holds still, so that reports keep their order. */
export function correctionFor(skew: number, previous: number): number {
  if (previous !== 0 && Math.abs(skew - previous) <= JITTER_SECONDS) return previous;
  return skew > AHEAD_SECONDS || skew < -BEHIND_SECONDS ? Math.round(skew) : 0;
}

/** When the report was made, on the server's clock. */
export function observedAtOf(envelope: Envelope, correctionSeconds: number): Instant {
  const [observed, sent] = [Date.parse(envelope.observedAt), Date.parse(envelope.sentAt)];
  if (observed - sent > MAX_OBSERVED_AFTER_SENT_MS) {
    throw new AppError('invalid', 'observedAt is more than 60 s after sentAt.', 'observedAt');
  }
  if (sent - observed > REPORT_LIMITS.lateDays * 86_400_000) {
    const message = `observedAt is more than ${REPORT_LIMITS.lateDays} days before sentAt, which is too late.`;
    throw new AppError('invalid', message, 'observedAt');
  }
  return Math.min(observed, sent) - correctionSeconds * 1000;
}
