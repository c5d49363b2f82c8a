import type { Sql } from '../platform/database';
import { timestamp } from '../platform/timestamp';
import { storableJson } from '../platform/validation';
import type { AlertMessage } from './message';

/** Call it in the transaction that makes the message true. Returns the delivery's id. */
export async function enqueue(sql: Sql, channelId: string, message: AlertMessage): Promise<string> {
  const [row] = await sql<{ id: string }>(
    `INSERT INTO delivery (id, organisation_id, channel_id, alert_id, message, created_at, next_attempt_at)
     VALUES (gen_random_uuid(), $1, $2, $3, $4, $5, $5) RETURNING id`,
    [channelId, message.alertId, storableJson(message), timestamp(message.at)],
  );
  return row?.id ?? '';
}
