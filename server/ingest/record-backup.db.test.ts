import { expect, test } from 'vitest';
import { answerQuestion, listQuestions } from '../fleet/questions';
import { parseInput } from '../platform/validation';
import { recordBackup, recordSchema } from './record-backup';
import { at, iso, scriptedCluster, snapshot, workload } from './scripted-cluster.test-support';

const targets = { 'highwater.dev/rpo.cluster': '1h', 'highwater.dev/rpo.corruption': '1h' };

async function watched(workloads = [workload('orders', [], targets)]) {
  const cluster = await scriptedCluster();
  await cluster.send(0, { complete: true, intervalSeconds: 86_400, workloads });
  await cluster.list(0);
  const record = async (seconds: number, body: object) =>
    recordBackup(
      cluster.db,
      cluster.clusterId,
      parseInput(recordSchema, { workload: 'shop/orders', ...body }),
      at(seconds),
    );
  return { ...cluster, record };
}

test('a recorded backup is as old as its start, counts from its end, and breaches when no other follows', async () => {
  const { record, list, past } = await watched();
  await record(700, { startedAt: at(100) / 1000, region: 'us' });
  expect((await list(800)).orders.scenarios.cluster).toMatchObject({ status: 'met', rpoSeconds: 700 });
  expect((await past(699)).orders.status).toBe('unprotected');
  expect((await list(3701)).orders).toMatchObject({ status: 'breached' });
});

test('with no retention only the newest counts, in whatever order they arrive', async () => {
  const { db, record } = await watched();
  await record(3000, { startedAt: iso(2000), finishedAt: iso(2100) });
  await record(3001, { startedAt: iso(1000), finishedAt: iso(1100) });
  await record(3002, { startedAt: iso(1000), finishedAt: iso(1100) });
  await record(3003, { startedAt: iso(500), finishedAt: iso(600), name: 'weekly', keep: '2h' });
  expect(
    await db.sql(
      'SELECT valid_until AS until FROM recorded_backup WHERE organisation_id = $1 ORDER BY started_at',
    ),
  ).toEqual([at(7700), at(2100), Infinity].map((until) => ({ until })));
});

test('one with no stated place dies with the cluster until someone says', async () => {
  const { db, clusterId, record, list } = await watched();
  await record(200, { startedAt: iso(100) });
  expect((await list(201)).orders.scenarios).toMatchObject({
    cluster: { status: 'unprotected' },
    corruption: { status: 'met' },
  });
  const [{ kind, subject }] = await listQuestions(db);
  await answerQuestion(db, { clusterId, kind, subject, value: 'region' }, { author: 'sre', now: at(202) });
  expect((await list(203)).orders.scenarios).toMatchObject({
    cluster: { status: 'met' },
    region: { rpoSeconds: null },
  });
});

test('the data’s own region, typed in capitals, is not another region', async () => {
  const { record, list } = await watched();
  const region = workload('orders', []).datasets[0].copies[0].place.region.toUpperCase();
  await record(200, { startedAt: iso(100), region });
  expect((await list(201)).orders.scenarios).toMatchObject({
    cluster: { status: 'met' },
    region: { rpoSeconds: null },
  });
});

test('a claim that is made again is not protected by the old one’s backups', async () => {
  const { send, record, list } = await watched();
  await record(200, { startedAt: iso(100), region: 'us' });
  const again = workload('orders', [], targets);
  again.datasets[0].createdAt = iso(300);
  await send(310, { intervalSeconds: 86_400, workloads: [again] });
  expect((await list(320)).orders.status).toBe('unprotected');
});

test('a clock that is ahead does not make a backup fresher', async () => {
  const { record, list } = await watched();
  await record(200, { startedAt: iso(700), finishedAt: iso(800), sentAt: iso(800), region: 'us' });
  expect((await list(200)).orders.scenarios.cluster.rpoSeconds).toBe(100);
});

test.each([
  [{ startedAt: iso(900) }, 'startedAt is after'],
  [{ startedAt: iso(100), finishedAt: iso(900) }, 'in the future'],
  [{ startedAt: at(100) }, 'startedAt'],
  [{ startedAt: iso(100), keep: '7' }, 'duration such as'],
  [{ startedAt: iso(100), workload: 'shop/ordres' }, 'no workload shop/ordres'],
  [{ startedAt: iso(100), workload: 'shop/two' }, 'db, logs'],
  [{ startedAt: iso(100), workload: 'shop/theirs' }, 'no workload'],
])('%j is refused, and nothing is stored', async (body, reason) => {
  await watched([workload('theirs', [])]);
  const two = workload('two', []);
  two.datasets.push({ ...two.datasets[0], id: 'logs' });
  const { db, record } = await watched([workload('orders', []), two]);
  await expect(record(200, body)).rejects.toThrow(reason);
  expect(await db.prisma.recordedBackup.count()).toBe(0);
});

test('no log is replayed onto a recorded backup', async () => {
  const log = { ...snapshot(0), id: 'wal', kind: 'log', needsBase: true, unbrokenSince: iso(0) } as const;
  const { record, list } = await watched([workload('orders', [log], targets)]);
  await record(200, { startedAt: iso(100), region: 'us' });
  expect((await list(200)).orders.scenarios.cluster.copyId).toMatch(/^recorded/);
});
