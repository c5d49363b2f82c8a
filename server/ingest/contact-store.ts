import { encodeContact, SKEW_FINDING_SECONDS } from '../fleet/contact-value';
import { vouchedUntil } from '../model/lag-curve';
import type { Instant } from '../model/vocabulary';
import type { Sql } from '../platform/database';
import { splice, type Interval } from '../platform/splice';
import { timestamp } from '../platform/timestamp';
import type { Step } from './fold';

/** Records what a step vouches for until the `next` report. True unless it only prolongs the last stretch. */
export async function rewriteContact(
  sql: Sql,
  reporterId: number,
  step: Step,
  next: Instant,
): Promise<boolean> {
  const { correctionSeconds, header } = step.last;
  const stored = await sql<Interval>(
    `SELECT '' AS key, value, valid_from AS "from", valid_until AS until FROM contact
     WHERE organisation_id = $1 AND reporter_id = $2 AND valid_until >= $3 AND valid_from <= $4`,
    [reporterId, timestamp(step.at), timestamp(next)],
  );
  const skewSeconds = Math.abs(correctionSeconds) > SKEW_FINDING_SECONDS ? correctionSeconds : undefined;
  const wanted: Interval = {
    key: '',
    value: encodeContact({ failures: step.failures, skewSeconds }),
    from: step.at,
    until: Math.min(next, vouchedUntil({ observedAt: step.at, intervalSeconds: header.intervalSeconds })),
  };
  const { removed, resized, added } = splice(stored, { from: step.at, until: next }, [wanted]);
  if (removed.length > 0) {
    await sql(
      'DELETE FROM contact WHERE organisation_id = $1 AND reporter_id = $2 AND valid_from = ANY($3)',
      [reporterId, removed.map(({ from }) => timestamp(from))],
    );
  }
  const written = [...resized, ...added];
  await sql(
    `INSERT INTO contact (organisation_id, reporter_id, valid_from, valid_until, value)
     SELECT $1, $2, * FROM unnest($3::timestamptz[], $4::timestamptz[], $5::text[])
     ON CONFLICT (reporter_id, valid_from) DO UPDATE SET valid_until = excluded.valid_until`,
    [
      reporterId,
      written.map(({ from }) => timestamp(from)),
      written.map(({ until }) => timestamp(until)),
      written.map(({ value }) => value),
    ],
  );
  return removed.length + added.length > 0;
}
