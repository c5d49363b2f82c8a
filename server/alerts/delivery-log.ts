import { z } from 'zod';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { timestamp } from '../platform/timestamp';
import type { AlertMessage } from './message';
import { enqueue } from './outbox';
import { lockAlerts } from './trouble-store';
import type { DeliveryView } from './views';

export const deliveryQuerySchema = z.object({
  alertId: z.guid().optional(),
  channelId: z.guid().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.guid().optional(),
});

/** Newest first. */
export async function listDeliveries(
  db: OrgDb,
  { alertId, channelId, limit, cursor }: z.output<typeof deliveryQuerySchema>,
): Promise<{ items: DeliveryView[]; nextCursor: string | null }> {
  const rows = await db.sql<DeliveryView>(
    `SELECT d.id, channel_id AS "channelId", name AS channel, alert_id AS "alertId", message ->> 'event' AS event, message ->> 'title' AS title,
            state, attempts, d.created_at AS "createdAt", next_attempt_at AS "nextAttemptAt", ended_at AS "endedAt", error
     FROM delivery d JOIN channel ON channel.id = channel_id
     WHERE d.organisation_id = $1 AND ($2::uuid IS NULL OR alert_id = $2) AND ($3::uuid IS NULL OR channel_id = $3)
       AND ($4::uuid IS NULL OR position < (SELECT position FROM delivery WHERE organisation_id = $1 AND id = $4))
     ORDER BY position DESC LIMIT $5`,
    [alertId, channelId, cursor, limit + 1],
  );
  return {
    items: rows.slice(0, limit),
    nextCursor: rows.length > limit ? (rows[limit - 1]?.id ?? null) : null,
  };
}

const isEnding = (event: AlertMessage['event']): boolean => event === 'resolved' || event === 'superseded';

/** One that is waiting is tried at once. Any other goes out as a new delivery, which a receiver won't drop as a repeat. */
export function sendAgain(db: OrgDb, id: string, now: Instant): Promise<{ deliveryId: string }> {
  return db.transaction(async (sql) => {
    // Or the alert could end between the check and the new row.
    await lockAlerts(sql);
    const [delivery] = await sql<
      Pick<DeliveryView, 'channelId' | 'state'> & { message: AlertMessage; open: boolean }
    >(
      `SELECT channel_id AS "channelId", state, message,
              EXISTS (SELECT FROM notice WHERE alert_id = delivery.alert_id AND channel_id = delivery.channel_id) AS open
       FROM delivery WHERE organisation_id = $1 AND id = $2`,
      [id],
    );
    if (!delivery) throw new AppError('not-found', 'There is no such delivery.', 'id');
    const { channelId, state, message, open } = delivery;
    if (state === 'pending') {
      await sql('UPDATE delivery SET next_attempt_at = $3 WHERE organisation_id = $1 AND id = $2', [
        id,
        timestamp(now),
      ]);
      return { deliveryId: id };
    }
    if (message.alertId && isEnding(message.event) === open) {
      throw new AppError(
        'conflict',
        open
          ? 'This alert is open again. Sending its end would pass for good news.'
          : 'This alert has ended since. Sending it again would open it for good.',
      );
    }
    return { deliveryId: await enqueue(sql, channelId, { ...message, at: now }) };
  });
}
