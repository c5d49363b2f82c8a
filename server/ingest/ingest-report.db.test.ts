import { beforeEach, describe, expect, test } from 'vitest';
import { listClusters } from '../fleet/clusters';
import { exposureHistory } from '../fleet/exposure';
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
const catalog = workload('catalog', [snapshot(-60)]);
const ref = { namespace: 'shop', kind: 'StatefulSet', name: 'orders' };
const csiDown = [{ name: 'csi', ok: false, error: 'forbidden' }];
const facts = () => cluster.db.sql('SELECT id, xmin::text FROM fact WHERE organisation_id = $1 ORDER BY id');
const zoneHistory = async (from: number, to: number) =>
  exposureHistory(
    cluster.db,
    { id: (await cluster.list(to)).orders.id, scenario: 'zone', from: at(from), to: at(to) },
    at(to),
  );

test('a snapshot gives the RPO, which grows with the clock', async () => {
  await cluster.send(0, { complete: true, workloads: [orders] });
  expect((await cluster.list(0)).orders.scenarios.zone).toMatchObject({
    status: 'met',
    rpoSeconds: 300,
    copyId: 'snap--300',
  });
  const later = (await cluster.list(20)).orders.scenarios.zone;
  expect(later.rpoSeconds).toBe(320);
  expect(later.explanation).toContain('5 min 20 s old');
});

test('an unchanged fact costs no write', async () => {
  await cluster.send(0, { complete: true, workloads: [workload('orders', [snapshot(-300), replica(-1)])] });
  const before = await facts();
  await cluster.send(30, { complete: true, workloads: [workload('orders', [snapshot(-300), replica(28)])] });
  expect(await facts()).toEqual(before);
});

test('a report sent twice changes nothing', async () => {
  await cluster.send(0, { id: 'once', workloads: [orders] });
  expect(await cluster.send(30, { id: 'once', workloads: [catalog] })).toMatchObject({ duplicate: true });
  expect(Object.keys(await cluster.list(30))).toEqual(['orders']);
});

test('the clock alone causes a breach, at the exact moment', async () => {
  await cluster.send(0, { intervalSeconds: 3600, workloads: [orders] });
  expect((await cluster.list(600)).orders.status).toBe('met');
  expect((await cluster.list(600.002)).orders.status).toBe('breached');
  expect(await zoneHistory(0, 1000)).toMatchObject({
    peakSeconds: 1300,
    metSeconds: 600,
    breachedSeconds: 400,
  });
});

test('a copy counts from when it was usable, even if it is reported later', async () => {
  await cluster.send(0, { intervalSeconds: 3600, workloads: [orders] });
  await cluster.list(900);
  await cluster.send(1000, { workloads: [workload('orders', [snapshot(-300), snapshot(500)])] });
  expect(await zoneHistory(0, 1000)).toMatchObject({ peakSeconds: 800, breachedSeconds: 0 });
  expect(await cluster.db.prisma.statusSpan.count({ where: { standing: 'breached' } })).toBe(0);
});

describe('a workload that is not listed', () => {
  beforeEach(() => cluster.send(0, { complete: true, workloads: [orders, workload('scratch', [], {})] }));

  test('is unchanged by a heartbeat', async () => {
    await cluster.send(80);
    expect((await cluster.list(160)).orders.status).toBe('met');
  });

  test.each([{ complete: true }, { removed: [ref, { ...ref, name: 'scratch' }] }])(
    'is gone after %j',
    async (report) => {
      await cluster.send(30, report);
      const list = await cluster.list(31);
      expect(Object.keys(list)).toEqual(['orders']);
      expect(list.orders).toMatchObject({ vanished: true, status: 'unknown' });
    },
  );

  test('is not removed while a source fails', async () => {
    await cluster.send(30, { complete: true, sources: csiDown });
    expect((await cluster.list(31)).scratch).toMatchObject({ vanished: false });
  });

  test("is not removed by another reporter's complete report", async () => {
    await cluster.send(30, { complete: true, reporter: 'script' });
    expect((await cluster.list(31)).orders).toMatchObject({ vanished: false, status: 'met' });
  });
});

describe('a silent agent', () => {
  test('turns what was met unknown after three intervals, and leaves a breach as it was', async () => {
    await cluster.send(0, { workloads: [orders, workload('stale', [snapshot(-5000)])] });
    expect((await cluster.list(89)).orders.status).toBe('met');
    expect(await cluster.list(90)).toMatchObject({
      orders: { status: 'unknown' },
      stale: { status: 'breached' },
    });
    expect(await listClusters(cluster.db, at(90))).toMatchObject([{ state: 'silent' }]);
  });

  test('leaves no gap once its spool has drained', async () => {
    await cluster.send(0, { sequence: 1, complete: true, workloads: [orders] });
    expect((await cluster.list(290)).orders.status).toBe('unknown');
    for (let n = 1; n <= 10; n += 1) await cluster.send(n * 30, { sequence: n + 1 }, 300);
    expect(await zoneHistory(0, 300)).toMatchObject({ unknownSeconds: 0, metSeconds: 300 });
    expect(await cluster.db.prisma.statusSpan.count({ where: { standing: 'unknown' } })).toBe(0);
  });
});

describe('a failing source', () => {
  beforeEach(() => cluster.send(0, { complete: true, workloads: [orders, catalog] }));

  test('makes unknown what rests on it, unless other evidence meets the target', async () => {
    await cluster.send(30, {
      sources: csiDown,
      workloads: [workload('orders', []), workload('catalog', [replica(29)])],
    });
    expect(await cluster.list(30)).toMatchObject({
      orders: { status: 'unknown' },
      catalog: { status: 'met' },
    });
  });

  test('touches only the workloads that it names', async () => {
    await cluster.send(30, { sources: [{ ...csiDown[0], workloads: [ref] }] });
    expect(await cluster.list(30)).toMatchObject({
      orders: { status: 'unknown' },
      catalog: { status: 'met' },
    });
  });

  test('does not bring back, by recovering, copies that nobody has seen since', async () => {
    await cluster.send(30, { sources: csiDown, workloads: [workload('orders', [])] });
    expect(await cluster.send(60, { sources: [{ name: 'csi', ok: true }] })).toMatchObject({
      sendComplete: true,
    });
    expect(await cluster.list(60)).toMatchObject({
      orders: { status: 'unknown' },
      catalog: { status: 'met' },
    });
  });
});

describe('a missing report', () => {
  beforeEach(async () => {
    await cluster.send(0, { sequence: 1, complete: true, workloads: [orders, catalog] });
    expect(await cluster.send(60, { sequence: 3, workloads: [catalog] })).toMatchObject({
      sendComplete: true,
    });
  });

  test('leaves the unlisted workloads unknown, and the server keeps asking', async () => {
    expect(await cluster.send(90, { sequence: 4 })).toMatchObject({ sendComplete: true });
    expect(await cluster.list(90)).toMatchObject({
      orders: { status: 'unknown' },
      catalog: { status: 'met' },
    });
  });

  test('is made good by its late arrival', async () => {
    expect(await cluster.send(30, { sequence: 2 }, 70)).toMatchObject({ sendComplete: false });
    expect(await zoneHistory(0, 80)).toMatchObject({ unknownSeconds: 0 });
  });

  test('is ended by a complete one', async () => {
    await cluster.send(90, { sequence: 4, complete: true, workloads: [orders, catalog] });
    expect(await zoneHistory(0, 100)).toMatchObject({ unknownSeconds: 30 });
  });
});

test('the parts of a report remove nothing until all have come', async () => {
  await cluster.send(0, { complete: true, workloads: [orders, catalog, workload('old', [], {})] });
  await cluster.send(30, { complete: true, part: { index: 2, count: 2 }, workloads: [catalog] });
  expect(await cluster.list(30)).toMatchObject({ orders: { status: 'unknown', vanished: false }, old: {} });
  await cluster.send(30, { complete: true, part: { index: 1, count: 2 }, workloads: [orders] }, 31);
  const list = await cluster.list(31);
  expect(Object.values(list).map(({ name, status }) => [name, status])).toEqual([
    ['catalog', 'met'],
    ['orders', 'met'],
  ]);
});

describe('lag', () => {
  test('grows when a report brings no sample', async () => {
    await cluster.send(0, { workloads: [workload('orders', [replica(-2)])] });
    expect((await cluster.list(20)).orders.scenarios.zone.rpoSeconds).toBe(2);
    await cluster.send(30);
    expect((await cluster.list(40)).orders.scenarios.zone.rpoSeconds).toBe(42);
  });

  test('is redrawn from a line of points', async () => {
    await cluster.send(0, { workloads: [workload('orders', [replica(-1)])] });
    const points: [number, number][] = [
      [-30, 1],
      [-20, 1],
      [-5, 16],
      [-4, 1],
      [0, 1],
    ];
    await cluster.send(30, { lag: [{ ...ref, dataset: 'db', copy: 'standby', points }] });
    expect((await zoneHistory(0, 30)).peakSeconds).toBe(16);
    expect((await cluster.past(20)).orders.scenarios.zone.rpoSeconds).toBe(11);
  });
});

describe('clocks', () => {
  test.each([600, -600])(
    "a skew of %i s is a finding, and only the agent's own times are corrected",
    async (skew) => {
      const own = snapshot(skew - 100, { agentClock: ['dataTime', 'usableFrom'] });
      const workloads = [orders, workload('own', [own])];
      const receipt = await cluster.send(0, { observedAt: iso(skew), sentAt: iso(skew), workloads });
      const list = await cluster.list(0);
      expect(receipt.skewSeconds).toBe(skew);
      expect([list.orders, list.own].map((row) => row.scenarios.zone.rpoSeconds)).toEqual([300, 100]);
      expect(list.orders.findings.map(({ code }) => code)).toContain('clock-skew');
    },
  );

  test.each([snapshot(600), replica(600)])('a $kind from the future is never green', async (copy) => {
    await cluster.send(0, { intervalSeconds: 3600, workloads: [workload('orders', [copy])] });
    for (const seconds of [0, 700])
      expect((await cluster.list(seconds)).orders.status).toBe(
        copy.kind === 'replica' ? 'unknown' : 'unprotected',
      );
  });

  test.each([
    [61, /60 s after sentAt/],
    [-7 * 86_400 - 1, /7 days/],
  ])('a report observed %i s from its sending is refused, and stores nothing', async (seconds, cause) => {
    await expect(cluster.send(seconds, { workloads: [orders] }, 0)).rejects.toThrow(cause);
    expect(await cluster.db.prisma.reporter.count()).toBe(0);
  });
});

describe('one bad workload', () => {
  test.each([
    [
      'a bad time',
      [workload('orders', [snapshot(0, { dataTime: 'noon' })])],
      'workloads[0].datasets[0].copies[1].dataTime',
    ],
    [
      'a repeated copy',
      [workload('orders', [snapshot(0), snapshot(0)])],
      'workloads[0].datasets[0].copies[2].id',
    ],
    ['NUL', [workload('orders', [snapshot(0, { id: 'a\0b' })])], 'workloads[0].datasets[0].copies[1].id'],
    ['two listings', [orders, orders], 'workloads[1].name'],
  ])('with %s is named and unknown, and the rest are kept', async (_what, bad, field) => {
    const { rejected } = await cluster.send(0, { complete: true, workloads: [...bad, catalog] });
    expect(rejected).toMatchObject([{ workload: 'shop/StatefulSet/orders', field }]);
    expect(await cluster.list(0)).toMatchObject({
      orders: { status: 'unknown' },
      catalog: { status: 'met' },
    });
  });

  test('with no name removes nobody, since it may be any of them', async () => {
    await cluster.send(0, { complete: true, workloads: [orders, catalog] });
    await cluster.send(30, { complete: true, workloads: [{ ...orders, name: '' }, catalog] });
    expect(await cluster.list(30)).toMatchObject({
      orders: { status: 'unknown', vanished: false },
      catalog: { status: 'met' },
    });
  });
});

test('reports that arrive at once are applied one at a time', async () => {
  await Promise.all(
    [0, 1, 2, 3, 4, 5].map((n) => cluster.send(n * 30, { sequence: n + 1, workloads: [orders] }, 150)),
  );
  expect(await zoneHistory(0, 150)).toMatchObject({ metSeconds: 150 });
  expect(await facts()).toHaveLength(4);
});
