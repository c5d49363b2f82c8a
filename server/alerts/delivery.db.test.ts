import { randomUUID } from 'node:crypto';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createOrganisation } from '../accounts/organisations';
import { forOrganisation, type OrgDb } from '../platform/database';
import { log } from '../platform/logging';
import { seal, unseal } from '../platform/sealing';
import { createChannel, exampleMessage, listChannels, removeChannel, sendTest } from './channel-store';
import { deliverNext, UNREADABLE } from './deliver';
import { listDeliveries, sendAgain } from './delivery-log';
import { startDelivering } from './delivery-worker';
import type { AlertMessage } from './message';
import { enqueue } from './outbox';
import { startReceiver, startSlack, startSmtp, type Answer } from './receivers.test-support';
import { holdNextTimeout } from './time-out.test-support';

const START = Date.parse('2026-03-02T10:00:00Z');
let db: OrgDb;
let now: number;

const newOrganisation = async () => forOrganisation((await createOrganisation({ name: 'Shop' })).id);
const create = (settings: object) =>
  createChannel(db, { kind: 'webhook', name: 'ops', weeklyDigest: false, ...settings }, now);
const deliveries = async () => (await listDeliveries(db, { limit: 200 })).items.toReversed();
const newAlert = async () =>
  (
    await db.prisma.alert.create({
      data: { organisationId: db.organisationId, key: randomUUID(), openedAt: new Date(now) },
    })
  ).id;
const queue = (channelId: string, title: string, more: Partial<AlertMessage> = {}) =>
  enqueue(db.sql, channelId, { ...exampleMessage(now), title, ...more });

/** A webhook channel whose receiver gives these answers, and then 200. */
async function channel(...answers: Answer[]) {
  const receiver = await startReceiver((_, index) => answers[index] ?? {});
  onTestFinished(receiver.stop);
  const { id } = await create({ url: receiver.url });
  return { ...receiver, id, titles: () => receiver.requests.map(({ body }) => JSON.parse(body).data.title) };
}

/** Moves the clock on, and counts the tries that can then be made. */
async function triesAfter(ms: number, channelId: string) {
  now += ms;
  let tries = 0;
  while (await deliverNext(db, channelId, () => now)) tries += 1;
  return tries;
}

beforeEach(async () => {
  vi.stubEnv('HIGHWATER_ALLOW_PRIVATE_WEBHOOKS', '1');
  db = await newOrganisation();
  now = START;
});
afterEach(async () => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  await db.prisma.channel.deleteMany();
});

describe('order and pace', () => {
  test("an alert's end waits for its start, and other alerts do not", async () => {
    const { id, titles } = await channel({ status: 500 });
    const alertId = await newAlert();
    await queue(id, 'start', { alertId });
    await queue(id, 'end', { alertId });
    await queue(id, 'other', { alertId: await newAlert() });
    await triesAfter(0, id);
    await triesAfter(1250, id);
    expect(titles()).toEqual(['start', 'other', 'start', 'end']);
  });

  test('a burst reaches Slack at one a second, with no 429', async () => {
    const slack = await startSlack(() => now);
    onTestFinished(slack.stop);
    const { id } = await create({ kind: 'slack', url: slack.url });
    for (const title of 'abc') await queue(id, title);
    const tries = [];
    for (const ms of [0, 999, 1, 1000]) tries.push(await triesAfter(ms, id));
    expect(tries).toEqual([1, 0, 1, 1]);
    expect(slack.messages.map(({ text }) => text)).toEqual(['Test: a', 'Test: b', 'Test: c']);
  });

  test.each([
    [{ status: 429, headers: { 'Retry-After': '30' } }, 29_999, 1],
    [{ status: 503, headers: { 'Retry-After': '30' } }, 29_999, 1],
    [{ status: 429 }, 749, 501],
    [{ status: 504 }, 749, 501],
  ])('%j pauses the whole channel', async (answer, early, rest) => {
    const { id, titles } = await channel(answer);
    for (const title of 'ab') await queue(id, title);
    expect([await triesAfter(0, id), await triesAfter(early, id), await triesAfter(rest, id)]).toEqual([
      1, 0, 2,
    ]);
    expect(titles()).toEqual(['a', 'a', 'b']);
  });

  test('5xx backs off up to five minutes under one id, and is given up after three days', async () => {
    const { id, requests } = await channel(...Array(20).fill({ status: 500, body: 'rollup_error' }));
    const deliveryId = await queue(id, 'a');
    await triesAfter(0, id);
    for (const seconds of [1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300])
      expect([await triesAfter(seconds * 750 - 1, id), await triesAfter(seconds * 500 + 1, id)]).toEqual([
        0, 1,
      ]);
    expect(await listChannels(db)).toMatchObject([
      { broken: null, retrying: 'It answered 500 (rollup_error).' },
    ]);
    await triesAfter(3 * 86_400_000, id);
    expect(await deliveries()).toMatchObject([
      { state: 'failed', attempts: 13, error: expect.stringContaining('three days') },
    ]);
    expect(new Set(requests.map(({ headers }) => headers['webhook-id']))).toEqual(new Set([deliveryId]));
  });

  test('no answer is tried again, and no second worker sends meanwhile', async () => {
    const { id, requests } = await channel('hang');
    await queue(id, 'a');
    const timeOut = holdNextTimeout();
    const first = triesAfter(0, id);
    await vi.waitUntil(() => requests.length > 0, 30_000);
    expect(await triesAfter(10_000, id)).toBe(0);
    timeOut();
    await first;
    expect(await deliveries()).toMatchObject([{ state: 'pending', error: 'No answer within 10 s.' }]);
    await triesAfter(1250, id);
    expect(await deliveries()).toMatchObject([{ state: 'sent', attempts: 2, error: null }]);
  });

  test('two workers send each message once, and a hanging channel delays no other', async () => {
    const [slow, quick] = [await channel('hang'), await channel()];
    const titles = [...'abcdefghijklmnopqrst'];
    await queue(slow.id, 'stuck');
    const timeOut = holdNextTimeout();
    const stops = [startDelivering(), startDelivering()];
    try {
      await vi.waitUntil(() => slow.requests.length > 0, 30_000);
      for (const title of titles) await queue(quick.id, title);
      await vi.waitUntil(() => quick.requests.length >= titles.length, 30_000);
    } finally {
      const stopped = Promise.all(stops.map((stop) => stop()));
      timeOut();
      await stopped;
    }
    expect([slow.titles(), quick.titles()]).toEqual([['stuck'], titles]);
  });
});

describe('final errors', () => {
  test('one stops retries and marks the channel, until sending again works', async () => {
    const { id, requests } = await channel({ status: 410, body: 'channel_is_archived' });
    const { deliveryId } = await sendTest(db, id, now);
    expect([await triesAfter(0, id), await triesAfter(3600_000, id)]).toEqual([1, 0]);
    expect(await listChannels(db)).toMatchObject([
      { broken: 'It answered 410 (channel_is_archived).', lastSentAt: null },
    ]);
    const again = await sendAgain(db, deliveryId, now);
    await triesAfter(0, id);
    expect(requests.map(({ headers }) => headers['webhook-id'])).toEqual([deliveryId, again.deliveryId]);
    expect(await deliveries()).toMatchObject([{ state: 'failed' }, { state: 'sent' }]);
    expect(await listChannels(db)).toMatchObject([{ broken: null, lastSentAt: now }]);
  });

  test('a redirect is not followed', async () => {
    const { id, requests } = await channel({ status: 307, headers: { Location: '/elsewhere' } });
    await queue(id, 'a');
    await triesAfter(0, id);
    expect(requests).toHaveLength(1);
    expect(await deliveries()).toMatchObject([
      { state: 'failed', error: 'It answered 307, and redirects are not followed.' },
    ]);
  });

  test('a message that cannot be written does not block its channel', async () => {
    const logged = vi.spyOn(log, 'error').mockImplementation(() => {});
    const slack = await startSlack();
    onTestFinished(slack.stop);
    const { id } = await create({ kind: 'slack', url: slack.url });
    await queue(id, 'a', { workloads: undefined });
    await queue(id, 'b');
    await triesAfter(0, id);
    await triesAfter(1000, id);
    expect(await deliveries()).toMatchObject([{ state: 'failed' }, { state: 'sent' }]);
    expect(logged).toHaveBeenCalledOnce();
    expect(JSON.stringify(logged.mock.calls)).not.toContain('secret-path');
  });
});

describe('the log', () => {
  test('sending again hurries one that is waiting', async () => {
    const { id } = await channel({ status: 500 });
    const deliveryId = await queue(id, 'a');
    await triesAfter(0, id);
    expect(await sendAgain(db, deliveryId, now)).toEqual({ deliveryId });
    expect(await triesAfter(0, id)).toBe(1);
  });

  test('sending again neither reopens an ended alert nor ends an open one', async () => {
    const [{ id: channelId }, alertId] = [await channel(), await newAlert()];
    const start = await queue(channelId, 'a', { alertId, event: 'firing' });
    const end = await queue(channelId, 'a', { alertId, event: 'resolved' });
    await triesAfter(0, channelId);
    await expect(sendAgain(db, start, now)).rejects.toThrow('has ended since');
    await sendAgain(db, end, now);
    await db.prisma.notice.create({
      data: { organisationId: db.organisationId, alertId, channelId, toldAt: new Date(now) },
    });
    await expect(sendAgain(db, end, now)).rejects.toThrow('open again');
    await sendAgain(db, start, now);
    expect((await deliveries()).map(({ event }) => event)).toEqual([
      'firing',
      'resolved',
      'resolved',
      'firing',
    ]);
  });

  test('it is paged newest first, and closed to other organisations', async () => {
    const { id } = await channel();
    for (const title of 'abc') await queue(id, title);
    const first = await listDeliveries(db, { limit: 2 });
    expect(first.items).toMatchObject([{ title: 'c' }, { title: 'b' }]);
    expect(await listDeliveries(db, { limit: 2, cursor: first.nextCursor })).toMatchObject({
      items: [{ title: 'a' }],
      nextCursor: null,
    });
    const other = await newOrganisation();
    expect((await listDeliveries(other, { limit: 2, channelId: id })).items).toEqual([]);
    await expect(sendAgain(other, first.items[0].id, now)).rejects.toThrow('no such delivery');
    for (const act of [sendTest, removeChannel])
      await expect(act(other, id, now)).rejects.toThrow('no such channel');
    await removeChannel(db, id, now);
    expect(await deliveries()).toEqual([]);
  });
});

describe('guards', () => {
  test('a loopback address is refused when saved, however it is spelt, and again when connecting', async () => {
    const { id, url, requests } = await channel();
    vi.stubEnv('HIGHWATER_ALLOW_PRIVATE_WEBHOOKS', '');
    for (const host of ['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])
      for (const kind of ['slack', 'webhook', 'pagerduty'])
        await expect(
          create({ kind, url: url.replace('127.0.0.1', host), routingKey: 'k'.repeat(32) }),
        ).rejects.toMatchObject({
          field: 'url',
          message: expect.stringContaining('HIGHWATER_ALLOW_PRIVATE_WEBHOOKS'),
        });
    await queue(id, 'a');
    await triesAfter(0, id);
    expect(requests).toEqual([]);
    expect(await listChannels(db)).toMatchObject([{ broken: expect.stringContaining('loopback') }]);
  });

  test('secrets are in no row, answer or error, even when a receiver echoes them', async () => {
    const receiver = await startReceiver(({ path, body }) => ({ status: 400, body: path + body }));
    const smtp = await startSmtp({
      allowInsecureAuth: true,
      onAuth: ({ password }, _, done) => done(new Error(`Not ${password}`)),
    });
    onTestFinished(async () => void (await Promise.all([receiver.stop(), smtp.stop()])));
    const [url, routingKey, password] = [
      receiver.url.replace('127.0.0.1', 'localhost'),
      'k'.repeat(32),
      'a-mail-password',
    ];
    const mail = {
      host: '127.0.0.1',
      port: smtp.port,
      security: 'none',
      user: 'ops',
      password,
      from: 'a@example.com',
      to: ['b@example.com'],
    };
    const made = [];
    for (const kind of ['webhook', 'slack', 'pagerduty', 'email'])
      made.push(await create({ kind, url, routingKey, ...mail }));
    for (const { id } of made) {
      await sendTest(db, id, now);
      await triesAfter(0, id);
    }
    expect((await deliveries()).map(({ error }) => error)).toEqual([
      ...Array(3).fill('It answered 400.'),
      expect.stringContaining('535'),
    ]);
    const rows = await db.prisma.channel.findMany();
    const visible = JSON.stringify([
      made.slice(1),
      rows,
      rows.map(({ sealed }) => atob(sealed)),
      await listChannels(db),
      await deliveries(),
    ]);
    expect(made[0].secret).toMatch(/^whsec_/);
    for (const secret of ['secret-path', routingKey, password, made[0].secret])
      expect(visible).not.toContain(secret);
  });

  test('a sealed secret opens only whole, for its organisation and under its key', async () => {
    const sealed = seal('a', { url: 'u' });
    expect(seal('a', { url: 'u' })).not.toBe(sealed);
    expect([unseal('a', sealed), unseal('b', sealed), unseal('a', sealed.slice(4)), unseal('a', '')]).toEqual(
      [{ url: 'u' }, undefined, undefined, undefined],
    );
    const { id } = await channel();
    await queue(id, 'a');
    vi.stubEnv('HIGHWATER_SECRET_KEY', 'another key that is only ever used by tests');
    await triesAfter(0, id);
    expect(await listChannels(db)).toMatchObject([{ broken: UNREADABLE }]);
  });
});
