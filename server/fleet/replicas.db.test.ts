import { expect, test } from 'vitest';
import {
  at,
  iso,
  placed,
  replica,
  scriptedCluster,
  snapshot,
  workload,
  type ReportedCopy,
} from '../ingest/scripted-cluster.test-support';
import { exposureHistory } from './exposure';
import { answerQuestion } from './questions';

const DAY = 86_400;
const automatic = {
  automatic: true,
  detectSeconds: { low: 20, high: 30 },
  mode: 'This is Maximum Performance.',
};

async function reported(copies: ReportedCopy[], dataset = {}, annotations?: Record<string, string>) {
  const cluster = await scriptedCluster();
  const orders = workload('orders', copies, annotations);
  Object.assign(orders.datasets[0], dataset);
  await cluster.send(0, { intervalSeconds: DAY, workloads: [orders] });
  return { ...cluster, row: async (seconds = 0) => (await cluster.list(seconds)).orders };
}

test('a replica that only a person will promote waits for one', async () => {
  const zoneOf = async (byHand: boolean) =>
    (await (await reported([{ ...replica(0), byHand }], { recovery: { failover: automatic } })).row())
      .scenarios.zone;
  expect(await zoneOf(false)).toMatchObject({
    rtoSeconds: 30 + 10 + 10,
    explanation: expect.stringContaining('Maximum Performance'),
  });
  expect((await zoneOf(true)).rtoSeconds).toBe(300 + 1800 + 10 + 10);
});

const onStorage = (...zones: string[]) => ({
  copies: zones.map((zone, n) => ({ id: `r${n}`, place: { zone, node: `n${n}` } })),
});

test.each([
  ['on one node', [{ ...replica(0), place: placed('a') }], 'All 2 members of db are in node node-a'],
  [
    'in one zone',
    [{ ...replica(0), place: { ...placed('a'), node: 'other' } }],
    'All 2 members of db are in zone a',
  ],
  [
    'on storage in one zone',
    [{ ...replica(0), storage: onStorage('b', 'b', 'b') }],
    'All 3 storage replicas of standby are in zone b',
  ],
  ['apart', [replica(0)], undefined],
  [
    'beside the primary, but on storage that is spread',
    [{ ...replica(0), place: placed('a'), storage: onStorage('a', 'b') }],
    undefined,
  ],
])('replicas %s', async (_, copies, message) => {
  const { findings } = await (await reported(copies)).row();
  expect(findings.find(({ code }) => code === 'replicas-together')?.message.split(',')[0]).toBe(message);
});

test('database replication on replicated storage is one stack', async () => {
  const spread = { ...onStorage('a', 'b'), quorums: [{ acks: 2, members: ['r0', 'r1'] }] };
  const quorums = [{ acks: 2, members: ['primary', 'standby'] }];
  const zoneOf = async (storage?: typeof spread) =>
    (await (await reported([{ ...replica(0), place: placed('a'), storage }], { quorums })).row()).scenarios
      .zone;
  expect(await zoneOf()).toMatchObject({ status: 'unprotected' });
  expect(await zoneOf(spread)).toMatchObject({ guaranteed: true, copyId: 'standby' });
});

test('a log counts only while it reaches back to the newest snapshot that survives, and its replay adds to the RTO', async () => {
  const log = {
    ...snapshot(0),
    id: 'topic',
    kind: 'log',
    needsBase: true,
    unbrokenSince: iso(-DAY),
    reachSeconds: 3600,
    replayBytes: 1600 * 1024 ** 2,
  } as const;
  const { row } = await reported([snapshot(-3000), snapshot(-10, { place: placed('a') }), log]);
  const [within, beyond] = [(await row(599)).scenarios.zone, (await row(600)).scenarios.zone];
  expect(within).toMatchObject({ copyId: 'topic', status: 'met' });
  expect(beyond).toMatchObject({ copyId: 'snap--3000', status: 'breached' });
  expect(within.rtoSeconds - beyond.rtoSeconds).toBe(100);
});

test("against ransomware, a log's lock must reach back to the locked base", async () => {
  const log = {
    ...snapshot(0),
    id: 'wal',
    kind: 'log',
    needsBase: true,
    unbrokenSince: iso(-9 * DAY),
    lockUnknown: 'bucket',
  } as const;
  const base = snapshot(100 - DAY, { lockedUntil: iso(30 * DAY) });
  const { db, clusterId, row } = await reported([base, log], {}, { 'highwater.dev/rpo.ransomware': '1h' });
  await answerQuestion(
    db,
    { clusterId, kind: 'bucket-lock', subject: 'bucket', value: '1' },
    { author: 'sre', now: at(0) },
  );
  expect([(await row(99)).status, (await row(100)).status]).toEqual(['met', 'breached']);
});

test('a failover keeps the history, swaps the roles and is marked once, and two primaries are a finding', async () => {
  const { db, send, row } = await reported([replica(0)]);
  const next = (former: ReportedCopy['kind'], promotions: object[] = []) => {
    const orders = workload('orders', [{ ...replica(), kind: 'primary' }]);
    Object.assign(orders.datasets[0].copies[0], { kind: former });
    return { workloads: [{ ...orders, datasets: [{ ...orders.datasets[0], promotions }] }] };
  };
  const { id } = await row();
  await send(30, next('primary'));
  expect((await row(31)).findings.map(({ code }) => code)).toContain('two-primaries');
  await send(60, next('replica', [{ at: iso(-500) }, { at: iso(25), to: 'standby' }]));
  expect(await row(61)).toMatchObject({ id, findings: [] });
  const { promotions, metSeconds } = await exposureHistory(
    db,
    { id, scenario: 'zone', from: at(-600) },
    at(61),
  );
  expect(metSeconds).toBeGreaterThanOrEqual(30);
  expect(promotions).toEqual([
    { at: at(-500), datasetId: 'db', from: null, to: null },
    { at: at(25), datasetId: 'db', from: 'primary', to: 'standby' },
  ]);
});
