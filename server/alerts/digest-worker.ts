import { nextCronRun } from '../model/cron';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { forEachOrganisation } from '../platform/organisation-rounds';
import { timestamp } from '../platform/timestamp';
import { digestOf } from './digest';
import { enqueue } from './outbox';

const MONDAY_MORNING = '0 8 * * 1';
const owed = (dueAt: string): string => `weekly_digest AND kind <> 'pagerduty' AND digest_at < ${dueAt}`;

async function sendDigest(db: OrgDb, dueAt: Instant, now: Instant): Promise<void> {
  const digest = await digestOf(db, now);
  await db.transaction(async (sql) => {
    const channels = await sql<{ id: string }>(
      `UPDATE channel SET digest_at = $3 WHERE organisation_id = $1 AND ${owed('$2')} RETURNING id`,
      [dueAt, now].map(timestamp),
    );
    for (const channel of channels) await enqueue(sql, channel.id, digest);
  });
}

/** Puts this week's digest in the outbox of each channel that wants it and has not had it. */
export async function sendDigests(now: Instant): Promise<void> {
  const dueAt = nextCronRun(MONDAY_MORNING, 'UTC', now - 7 * 86_400_000);
  await forEachOrganisation(
    'digests',
    `SELECT DISTINCT organisation_id AS id FROM channel WHERE ${owed('$1')}`,
    [timestamp(dueAt)],
    (db) => sendDigest(db, dueAt, now),
  );
}
