import { z } from 'zod';
import { matchesPattern } from '../fleet/target-book';
import { isValidCron, nextCronRun } from '../model/cron';
import type { Instant } from '../model/vocabulary';
import { storableText } from '../platform/validation';
import { SEVERITIES } from './message';
import type { Trouble } from './trouble-store';

const pattern = storableText(253).trim().min(1);

/** Names may hold `*` for any run of characters. A missing key matches everything. */
export const routeMatchSchema = z
  .object({
    cluster: pattern,
    namespace: pattern,
    tier: pattern,
    owner: pattern,
    severity: z.enum(SEVERITIES),
  })
  .partial();
export type RouteMatch = z.output<typeof routeMatchSchema>;

export const silenceMatchSchema = routeMatchSchema.extend({
  workloadId: z.guid().optional(),
  alertId: z.guid().optional(),
});
export type SilenceMatch = z.output<typeof silenceMatchSchema>;

export const repeatsSchema = z
  .object({
    cron: storableText(200).trim(),
    timeZone: storableText(64).trim().default('UTC'),
    durationSeconds: z
      .number()
      .min(60)
      .max(7 * 86_400),
  })
  .refine(({ cron, timeZone }) => isValidCron(cron, timeZone), {
    path: ['cron'],
    error: 'Give a cron expression such as 0 2 * * 0, and a time zone such as Europe/Berlin.',
  });
export type Repeats = z.output<typeof repeatsSchema>;

export interface Silence {
  match: SilenceMatch;
  reason: string;
  startsAt: Instant;
  endsAt: Instant;
  repeats: Repeats | null;
}

export function matches(
  match: SilenceMatch,
  { alertId, details: { workload, tier, owner, severity } }: Trouble,
): boolean {
  return (
    matchesPattern(match.cluster, workload.cluster) &&
    matchesPattern(match.namespace, workload.namespace) &&
    matchesPattern(match.tier?.toLowerCase(), tier?.toLowerCase()) &&
    matchesPattern(match.owner?.toLowerCase(), owner?.toLowerCase()) &&
    (match.severity ?? severity) === severity &&
    (match.workloadId ?? workload.id) === workload.id &&
    (match.alertId ?? alertId) === alertId
  );
}

/** When a silence, or its present window, ends. Null if it is not in force. */
export function activeUntil({ startsAt, endsAt, repeats }: Silence, now: Instant): Instant | null {
  if (now < startsAt || now >= endsAt) return null;
  if (!repeats) return endsAt;
  const length = repeats.durationSeconds * 1000;
  const began = nextCronRun(repeats.cron, repeats.timeZone, now - length);
  return began <= now ? Math.min(endsAt, began + length) : null;
}
