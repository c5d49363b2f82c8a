import { forOrganisation, systemDatabase } from '../platform/database';
import { log } from '../platform/logging';
import { repeat } from '../platform/repeat';
import { timestamp } from '../platform/timestamp';
import { deliverNext, SENDABLE } from './deliver';

const POLL_MS = 100;
const MOST_AT_ONCE = 200;

/** Drains each channel on its own, so that a slow one delays no other. Returns a function that stops it. */
export function startDelivering(): () => Promise<void> {
  const draining = new Map<string, Promise<void>>();
  const stop = repeat('delivery', POLL_MS, async (stopping) => {
    const channels = await systemDatabase().sql<{ id: string; organisationId: string }>(
      `SELECT id, organisation_id AS "organisationId" FROM channel
       WHERE ready_at <= $2 AND EXISTS (SELECT FROM delivery WHERE channel_id = channel.id AND ${SENDABLE})
       ORDER BY ready_at LIMIT $1`,
      [MOST_AT_ONCE - draining.size, timestamp(Date.now())],
    );
    for (const { id, organisationId } of channels.filter((channel) => !draining.has(channel.id))) {
      const drain = async (): Promise<void> => {
        while (!stopping.aborted && (await deliverNext(forOrganisation(organisationId), id)));
      };
      draining.set(
        id,
        drain()
          .catch((error: unknown) =>
            log.error({ err: error, channel: id }, 'A delivery failed, and will be tried again'),
          )
          .finally(() => draining.delete(id)),
      );
    }
  });
  return async () => {
    await stop();
    await Promise.all(draining.values());
  };
}
