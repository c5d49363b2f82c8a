import { nextCronRun } from '../model/cron';
import type { Instant } from '../model/vocabulary';
import { forOrganisation, systemDatabase } from '../platform/database';
import { timestamp } from '../platform/timestamp';
import { digestOf } from './digest';
import { enqueue } from './outbox';

const MONDAY_MORNING = '0 8 * * 1';
const OWED = "weekly_digest AND kind <> 'pagerduty' AND digest_at < $2";

/** Puts this week's digest in the outbox of each channel that wants it and has not had it. */
export async function sendDigests(now: Instant): Promise<void> {
  const params = [now, nextCronRun(MONDAY_MORNING, 'UTC', now - 7 * 86_400_000)].map(timestamp);
  const organisations = await systemDatabase().sql<{ id: string }>(
    `SELECT DISTINCT organisation_id AS id FROM channel WHERE digest_at < $1 AND ${OWED}`,
    params,
  );
  for (const { id } of organisations) {
    const db = forOrganisation(id);
    const digest = await digestOf(db, now);
    await db.transaction(async (sql) => {
      const channels = await sql<{ id: string }>(
        `UPDATE channel SET digest_at = $3 WHERE organisation_id = $1 AND ${OWED} RETURNING id`,
        params.toReversed(),
      );
      for (const channel of channels) await enqueue(sql, channel.id, digest);
    });
  }
}
