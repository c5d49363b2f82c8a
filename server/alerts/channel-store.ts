import { z } from 'zod';
import { nameSchema } from '../accounts/fields';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { seal } from '../platform/sealing';
import { settings } from '../platform/settings';
import { parseInput } from '../platform/validation';
import { checkHostOnSave } from './address-rule';
import { CHANNEL_KINDS, kindNamed, type ChannelKindName } from './channels';
import type { AlertMessage } from './message';
import { enqueue } from './outbox';
import { wakeAlerts } from './trouble-store';
import type { ChannelView } from './views';

const MOST_CHANNELS = 100;

const common = z.object({
  kind: z.enum(Object.keys(CHANNEL_KINDS) as ChannelKindName[]),
  name: nameSchema,
  weeklyDigest: z.boolean().default(false),
});

/** For documentation. Each kind checks its own fields. */
export const anyChannelSchema = z.union(
  Object.entries(CHANNEL_KINDS).map(([kind, { config }]) =>
    common.extend({ kind: z.literal(kind) }).and(config),
  ),
);
export const newChannelSchema = common.loose();
export const channelChangeSchema = z.object({
  name: nameSchema.optional(),
  weeklyDigest: z.boolean().optional(),
});

const noSuchChannel = (): AppError => new AppError('not-found', 'There is no such channel.', 'id');

/** Its settings are never shown again, but for a signing secret, which is returned this once. */
export async function createChannel(
  db: OrgDb,
  { kind, name, weeklyDigest, ...given }: z.output<typeof newChannelSchema>,
  now: Instant,
): Promise<{ id: string; secret?: string }> {
  const config = parseInput(kindNamed(kind).config, given);
  const { host, field } = kindNamed(kind).hostOf(config);
  await checkHostOnSave(host, field);
  const { organisationId } = db;
  if (await db.prisma.organisation.count({ where: { sample: true } })) {
    throw new AppError('conflict', 'The sample fleet pages nobody. Add channels to your own fleet.');
  }
  if ((await db.prisma.channel.count()) >= MOST_CHANNELS)
    throw new AppError('conflict', `An organisation has at most ${MOST_CHANNELS} channels.`);
  const data = {
    organisationId,
    kind,
    name,
    weeklyDigest,
    hint: host,
    sealed: seal(organisationId, config),
    digestAt: new Date(now),
    readyAt: new Date(now),
  };
  const { id } = await db.prisma.channel.create({ data });
  await db.transaction((sql) => wakeAlerts(sql, now));
  return { id, secret: (config as { secret?: string }).secret };
}

export function listChannels(db: OrgDb): Promise<ChannelView[]> {
  return db.sql<ChannelView>(
    `SELECT id, kind, name, hint, weekly_digest AS "weeklyDigest", broken,
            (SELECT error FROM delivery WHERE channel_id = channel.id AND state = 'pending' AND error IS NOT NULL ORDER BY position LIMIT 1) AS retrying,
            (SELECT ended_at FROM delivery WHERE channel_id = channel.id AND state = 'sent' ORDER BY position DESC LIMIT 1) AS "lastSentAt"
     FROM channel WHERE organisation_id = $1 ORDER BY created_at`,
  );
}

export async function updateChannel(
  db: OrgDb,
  id: string,
  data: z.output<typeof channelChangeSchema>,
): Promise<void> {
  if (!(await db.prisma.channel.count({ where: { id } }))) throw noSuchChannel();
  await db.prisma.channel.updateMany({ where: { id }, data });
}

export async function removeChannel(db: OrgDb, id: string, now: Instant): Promise<void> {
  await db.transaction(async (sql) => {
    // Its routes go with it, so others may now have to hear of what is open.
    await wakeAlerts(sql, now);
    const removed = await sql('DELETE FROM channel WHERE organisation_id = $1 AND id = $2 RETURNING 1', [id]);
    if (removed.length === 0) throw noSuchChannel();
  });
}

/** A made-up alert, for the preview and for a test. */
export function exampleMessage(now: Instant): AlertMessage {
  const link = `${settings().publicUrl}/alerts`;
  return {
    event: 'test',
    alertId: null,
    kind: 'breached',
    severity: 'critical',
    title: 'example/orders in example is over its target',
    cause:
      'If its zone is lost, the best copy is snapshot hourly-0900, 22 min old, against a target of 15 min.',
    fix: 'Nothing: this is a test from Highwater.',
    since: now - 7 * 60_000,
    at: now,
    link,
    count: 1,
    workloads: [
      {
        id: '',
        cluster: 'example',
        namespace: 'example',
        name: 'orders',
        scenario: 'zone',
        figure: 'RPO 22 min against 15 min',
        link,
      },
    ],
  };
}

/** It goes through the outbox like any other, so it tests the whole way. */
export async function sendTest(db: OrgDb, id: string, now: Instant): Promise<{ deliveryId: string }> {
  if (!(await db.prisma.channel.count({ where: { id } }))) throw noSuchChannel();
  return { deliveryId: await enqueue(db.sql, id, exampleMessage(now)) };
}
