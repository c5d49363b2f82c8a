import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { log } from '../platform/logging';
import { unseal } from '../platform/sealing';
import { timestamp } from '../platform/timestamp';
import { kindNamed, type ChannelKindName } from './channels';
import type { AlertMessage } from './message';
import { SEND_TIMEOUT_MS, type Outcome } from './outbound';

/** A worker that dies holds its channel no longer than this. */
const LEASE_MS = SEND_TIMEOUT_MS + 5000;
const MOST_BACKOFF_MS = 300_000;
const GIVE_UP_MS = 3 * 86_400_000;

export const UNREADABLE = "The server's secret key has changed, so this can't be read. Set it up again.";

/** A delivery that may go now: due, and with nothing earlier of its alert still waiting. Takes the time as $2. */
export const SENDABLE = `state = 'pending' AND next_attempt_at <= $2 AND NOT EXISTS (
  SELECT FROM delivery earlier WHERE earlier.channel_id = delivery.channel_id AND earlier.state = 'pending'
    AND earlier.alert_id = delivery.alert_id AND earlier.position < delivery.position
)`;

interface Claim {
  kind: ChannelKindName;
  sealed: string;
  id: string;
  message: AlertMessage;
  attempts: number;
  createdAt: Instant;
}

function claim(db: OrgDb, channelId: string, clock: () => Instant): Promise<Claim | undefined> {
  return db.transaction(async (sql) => {
    const params = [timestamp(clock()), channelId];
    const [channel] = await sql<Pick<Claim, 'kind' | 'sealed'>>(
      'SELECT kind, sealed FROM channel WHERE organisation_id = $1 AND id = $3 AND ready_at <= $2 FOR NO KEY UPDATE SKIP LOCKED',
      params,
    );
    if (!channel) return undefined;
    const [delivery] = await sql<Omit<Claim, 'kind' | 'sealed'>>(
      `UPDATE delivery SET attempts = attempts + 1 WHERE id = (
         SELECT id FROM delivery WHERE organisation_id = $1 AND channel_id = $3 AND ${SENDABLE} ORDER BY position LIMIT 1
       ) RETURNING id, message, attempts, created_at AS "createdAt"`,
      params,
    );
    if (!delivery) return undefined;
    await sql('UPDATE channel SET ready_at = $2 WHERE organisation_id = $1 AND id = $3', [
      timestamp(clock() + LEASE_MS),
      channelId,
    ]);
    return { ...channel, ...delivery };
  });
}

/** Never throws, or one bad message would stand at the head of its channel for ever. */
async function send(organisationId: string, { kind, sealed, message, id }: Claim): Promise<Outcome> {
  const config = unseal(organisationId, sealed);
  if (config === undefined) return { result: 'failed', error: UNREADABLE };
  try {
    return await kindNamed(kind).send(config, message, id);
  } catch (error) {
    log.error({ err: error, delivery: id }, 'A message could not be written');
    return { result: 'failed', error: "Highwater could not write this message. The server's log says why." };
  }
}

/** Sends a channel's next message, and says whether there was one. It is recorded only after it is sent. */
export async function deliverNext(
  db: OrgDb,
  channelId: string,
  clock: () => Instant = Date.now,
): Promise<boolean> {
  const claimed = await claim(db, channelId, clock);
  if (!claimed) return false;
  const { id, kind, attempts, createdAt } = claimed;
  let outcome = await send(db.organisationId, claimed);

  const now = clock();
  if (outcome.result === 'retry' && now - createdAt > GIVE_UP_MS)
    outcome = { result: 'failed', error: `${outcome.error} Given up after three days.` };
  const { afterMs, throttled } = outcome.result === 'retry' ? outcome : {};
  const backoffMs = Math.min(1000 * 2 ** (attempts - 1), MOST_BACKOFF_MS) * (0.75 + Math.random() / 2);
  const retryMs = afterMs || backoffMs;
  const pauseMs = afterMs || throttled ? retryMs : 0;
  const state = outcome.result === 'retry' ? 'pending' : outcome.result;
  await db.sql(
    `WITH recorded AS (
       UPDATE delivery SET (state, error, next_attempt_at, ended_at) = ($4, $5, $6, CASE WHEN $4 <> 'pending' THEN $7::timestamptz END)
       WHERE organisation_id = $1 AND id = $3 AND state = 'pending'
     )
     UPDATE channel SET ready_at = $8, broken = CASE WHEN $4 = 'pending' THEN broken ELSE $5 END WHERE organisation_id = $1 AND id = $2`,
    [
      channelId,
      id,
      state,
      outcome.result === 'sent' ? null : outcome.error,
      ...[now + retryMs, now, now + Math.max(pauseMs, kindNamed(kind).gapMs)].map(timestamp),
    ],
  );
  return true;
}
