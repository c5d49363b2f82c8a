import { beforeEach, expect, test, vi } from 'vitest';
import { listClusters } from '../fleet/clusters';
import { exposureHistory } from '../fleet/exposure';
import * as findings from '../model/findings';
import {
  at,
  iso,
  replica,
  scriptedCluster,
  snapshot,
  workload,
  type ScriptedCluster,
} from './scripted-cluster.test-support';

let cluster: ScriptedCluster;
beforeEach(async () => void (cluster = await scriptedCluster()));

const orders = workload('orders', [snapshot(-300)]);
const ref = { namespace: 'shop', kind: 'StatefulSet', name: 'orders' };
const status = async (seconds: number) => (await cluster.list(seconds)).orders.status;

test('an empty place is unknown, not a place of its own', async () => {
  const nowhere = { ...replica(0), place: { node: '', zone: ' ', region: '', cluster: '' } };
  await cluster.send(0, { workloads: [workload('orders', [nowhere])] });
  expect(await status(0)).toBe('unprotected');
});

test.each(['0001-01-01T00:00:00Z', '1970-01-01T00:00:00Z', null])(
  'a usableFrom of %s means not yet',
  async (usableFrom) => {
    const { rejected } = await cluster.send(0, {
      workloads: [workload('orders', [snapshot(-60, { usableFrom })])],
      removed: null,
    });
    expect([rejected, await status(0)]).toEqual([[], 'unprotected']);
  },
);

test("a number as an annotation is read, and other tools' annotations are not kept", async () => {
  const annotations = {
    'highwater.dev/rpo': 0,
    'kubectl.kubernetes.io/last-applied-configuration': 'secret'.repeat(1000),
  };
  await cluster.send(0, { workloads: [workload('orders', [], annotations)] });
  expect(await status(0)).toBe('unprotected');
  expect(await cluster.db.prisma.fact.count({ where: { value: { contains: 'secret' } } })).toBe(0);
});

test.each([
  ['a key that holds NUL', { ...orders, labels: { 'a\0': 'x' } }],
  ['ids too wide for an index', workload('orders', [{ ...replica(0), id: '字'.repeat(512) }])],
])('%s makes only that workload unknown', async (_what, bad) => {
  await cluster.send(0, { workloads: [bad, workload('catalog', [snapshot(0)])] });
  expect(await cluster.list(0)).toMatchObject({ orders: { status: 'unknown' }, catalog: { status: 'met' } });
});

test('a fault in the model makes only that workload unknown', async () => {
  const original = findings.questionsOf;
  const broken = vi.spyOn(findings, 'questionsOf').mockImplementation((scene) => {
    if (scene.datasets[0]?.copies.some(({ copy }) => copy.id === 'snap--300')) throw new Error('a fault');
    return original(scene);
  });
  await cluster.send(0, { workloads: [orders, workload('catalog', [snapshot(0)])] });
  expect(await cluster.list(0)).toMatchObject({ orders: { status: 'unknown' }, catalog: { status: 'met' } });
  broken.mockRestore();
});

test('a failure with a very long error holds until its source is said to work', async () => {
  await cluster.send(0, { workloads: [orders] });
  await cluster.send(30, { sources: [{ name: 'csi', ok: false, error: 'x\0'.repeat(5000) }] });
  await cluster.send(60);
  expect(await status(60)).toBe('unknown');
  expect(await listClusters(cluster.db, at(60))).toMatchObject([{ state: 'degraded' }]);
  await cluster.send(90, { sources: [{ name: 'csi', ok: true }] });
  expect(await status(90)).toBe('met');
});

test('a report with no number hides no gap', async () => {
  await cluster.send(0, { sequence: 1, complete: true, workloads: [orders] });
  await cluster.send(30);
  expect(await cluster.send(60, { sequence: 5 })).toMatchObject({ sendComplete: true });
  expect(await status(60)).toBe('unknown');
});

test.each([
  [
    'after',
    [
      ['newer', 5],
      ['older', 12],
    ],
  ],
  [
    'before',
    [
      ['older', 12],
      ['newer', 13],
    ],
  ],
] as const)(
  'a report held up on its way, arriving %s a newer one, does not replace it',
  async (_order, arrivals) => {
    const reports = {
      older: { observedAt: iso(0), sentAt: iso(0), workloads: [orders] },
      newer: { observedAt: iso(5), sentAt: iso(5), workloads: [workload('orders', [])] },
    };
    for (const [which, arrives] of arrivals) await cluster.send(0, reports[which], arrives);
    expect(await status(15)).toBe('unprotected');
  },
);

test('the same bytes, sent again much later, are not taken for a slow clock', async () => {
  const report = { id: 'once', sentAt: iso(0), intervalSeconds: 300, workloads: [orders] };
  await cluster.send(0, report);
  await cluster.send(0, report, 120);
  expect(await listClusters(cluster.db, at(120))).toMatchObject([{ state: 'connected' }]);
});

test('a clock a little ahead hides no lag', async () => {
  await cluster.send(0, {
    observedAt: iso(50),
    sentAt: iso(50),
    workloads: [workload('orders', [replica(-5)])],
  });
  expect((await cluster.list(0)).orders.scenarios.zone.rpoSeconds).toBe(55);
});

test('a sentAt that was never set is refused by name', async () => {
  const never = '0001-01-01T00:00:00Z';
  await expect(cluster.send(0, { observedAt: never, sentAt: never })).rejects.toMatchObject({
    field: 'sentAt',
  });
});

test('a data time beside a lag line loses neither', async () => {
  await cluster.send(0, { workloads: [workload('orders', [replica(-1)])] });
  const points = [
    [-30, 1],
    [-5, 26],
    [-4, 0.5],
    [0, 0.5],
  ];
  await cluster.send(30, {
    workloads: [workload('orders', [replica(29)])],
    lag: [{ ...ref, dataset: 'db', copy: 'standby', points }],
  });
  const { id, scenarios } = (await cluster.list(30)).orders;
  expect(scenarios.zone.rpoSeconds).toBe(1);
  expect((await exposureHistory(cluster.db, { id, scenario: 'zone', from: at(0) }, at(30))).peakSeconds).toBe(
    26,
  );
});

test('a snapshot from the future does not come to count when something else about it changes', async () => {
  const send = (seconds: number, label: string) =>
    cluster.send(seconds, {
      intervalSeconds: 3600,
      workloads: [workload('orders', [snapshot(600, { label })])],
    });
  await send(0, 'first');
  await send(700, 'second');
  expect([await status(700), (await cluster.past(790)).orders.status]).toEqual([
    'unprotected',
    'unprotected',
  ]);
});
