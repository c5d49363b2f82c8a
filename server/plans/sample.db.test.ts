import { beforeAll, describe, expect, test } from 'vitest';
import { exposureHistory } from '../fleet/exposure';
import { forOrganisation, systemDatabase, type OrgDb } from '../platform/database';
import { openSampleFleet } from '../sample/sample-fleet';
import { backtestFor } from './backtests';
import { fleetPlan } from './fleet-plan';
import { planFor, requestSchema } from './make-plan';

const NOW = Date.parse('2026-03-02T10:17:23Z');

let db: OrgDb;
let ids: Record<string, string>;
beforeAll(async () => {
  const user = await systemDatabase().prisma.user.create({ data: { email: 'owner@example.com' } });
  db = forOrganisation((await openSampleFleet(user.id, NOW)).organisationId);
  ids = Object.fromEntries((await db.prisma.workload.findMany()).map(({ name, id }) => [name, id]));
}, 120_000);

const planOf = (name: string, more = {}) =>
  planFor(db, requestSchema.parse({ workloadId: ids[name], ...more }), NOW);
const todayOf = async (name: string, more = {}) =>
  (await planOf(name, more)).plan.options.find(({ basis }) => basis === 'today')!;

describe('measured inputs', () => {
  test('come from facts and benchmarks, and the rest are marked as assumed', async () => {
    const { inputs, origins, notes, plan } = await planOf('orders');
    expect(inputs).toMatchObject({
      workload: {
        engine: 'postgresql',
        sizeGiB: 180,
        changeGiBPerDay: 15,
        clients: 16,
        restoreMiBPerSecond: 250,
      },
      site: { provider: 'aws', disk: 'provider', zones: 3, zoneRttMs: 1.1, regionRttMs: 24 },
      targets: { zone: { rpoSeconds: 0, rtoSeconds: 1800 } },
      reachSeconds: 12 * 3600,
      responseSeconds: 600,
    });
    // The baseline run's peak, which waited for no replica, and not the 540 a second that the agent sees.
    expect(inputs.workload.tps / 2400).toBeCloseTo(1, 1);
    expect(inputs.workload.syncRttMs).toBeUndefined();
    expect(origins).toMatchObject({ 'workload.tps': 'measured', 'workload.flushMs': 'assumed' });
    expect(notes['site.provider']).toMatch(/^Inferred/);
    // The experiment went from 2,400 to 1,790 a second.
    expect(plan.recommended!.throughputLoss.basis).toBe('measured');
    expect(plan.recommended!.throughputLoss.high).toBeCloseTo(0.27, 1);
  });

  test('count the wait for a synchronous standby in an observed commit rate', async () => {
    expect((await planOf('payments')).inputs.workload).toMatchObject({
      tps: 180,
      clients: 2,
      syncRttMs: 1.1,
    });
  });

  test("are those of the workload's own cluster", async () => {
    const [campus, cloud] = [await planOf('wiki'), await planOf('tickets')];
    expect(campus.inputs.site).toMatchObject({
      provider: 'on-prem',
      disk: 'software',
      installed: ['Velero', 'Crunchy', 'LINSTOR', 'Ceph'],
    });
    expect(cloud.inputs).toMatchObject({
      site: { provider: 'gcp', installed: ['Velero', 'CloudNativePG'] },
      workload: { exportSeconds: 1200 },
    });
    expect(cloud.origins['site.zoneRttMs']).toBe('assumed');
  });

  test("leave out a stalled replica's lag", async () => {
    expect((await planOf('inventory')).origins['workload.replicaLagSeconds']).toBe('assumed');
    expect((await planOf('delivery')).origins['workload.replicaLagSeconds']).toBe('measured');
  });
});

describe("today's set-up", () => {
  test('meets its targets just where the dashboard says so', async () => {
    const rows = await db.prisma.assessment.findMany({
      where: { status: { not: 'no-target' } },
      include: { workload: true },
    });
    expect(rows.length).toBeGreaterThan(20);
    for (const { status, workload } of rows)
      expect((await todayOf(workload.name)).meetsTargets, workload.name).toBe(status === 'met');
  }, 60_000);

  test("is judged by the request's targets and size", async () => {
    expect((await todayOf('catalog', { targets: { zone: { rpoSeconds: '5 min' } } })).meetsTargets).toBe(
      false,
    );
    expect((await todayOf('catalog', { workload: { sizeGiB: '40 TiB' } })).meetsTargets).toBe(false);
  });

  test('is added to where it falls short', async () => {
    const { recommended } = (await planOf('feature-cache')).plan;
    expect(recommended).toMatchObject({ basis: 'addition', blocks: [{ family: 'snapshots' }] });
  });

  test('is repaired where it has only stopped', async () => {
    expect((await planOf('inventory')).plan.repair).toContain('inventory-1');
    expect((await planOf('attachments')).plan.repair).toContain('paused');
    expect((await planOf('tickets')).plan.repair).toBeNull();
  });

  test('is called excessive with three database members on three-way storage', async () => {
    const { excess } = (await planOf('keycloak-db')).plan;
    expect(excess!.reason).toContain('replicated storage');
    // Two standby servers, at the least.
    expect(excess!.monthlySaving).toBeGreaterThanOrEqual(280);
  });
});

test('a workload with no target needs the request to give one', async () => {
  await expect(planOf('loki')).rejects.toMatchObject({ code: 'invalid', field: 'targets' });
  expect((await todayOf('loki', { targets: { zone: { rpoSeconds: '1 d' } } })).meetsTargets).toBe(true);
});

test('the fleet view has every miss, repairs first, and the same fix as each plan', async () => {
  const { fixes, unknown, totalMonthlyCost } = await fleetPlan(db, NOW);
  const names = fixes.map(({ workload }) => workload.name);
  expect(names.toSorted()).toEqual([
    'attachments',
    'feature-cache',
    'inventory',
    'lab-results',
    'model-store',
    'notebooks',
    'tickets',
    'transfers',
  ]);
  expect(unknown).toMatchObject([
    { workload: { name: 'warehouse' }, reason: expect.stringContaining('password') },
  ]);
  const repairs = fixes.filter(({ kind }) => kind === 'repair');
  expect(repairs).toMatchObject([
    { workload: { name: 'attachments' }, extraMonthlyCost: 0 },
    { workload: { name: 'inventory' } },
    { workload: { name: 'model-store' }, fix: expect.stringContaining('assumed timings') },
  ]);
  const costs = fixes.map(({ extraMonthlyCost }) => extraMonthlyCost! > 0);
  expect(costs).toEqual(costs.toSorted());
  expect(totalMonthlyCost).toBeCloseTo(fixes.reduce((sum, fix) => sum + fix.extraMonthlyCost!, 0));
  for (const { workload, optionId } of fixes.filter(({ kind }) => kind === 'change'))
    expect((await planOf(workload.name)).plan.recommended!.id).toBe(optionId);
});

describe('a backtest', () => {
  test("has the dashboard's own figures for what really happened", async () => {
    const result = await backtestFor(db, { workloadId: ids.tickets, intervalSeconds: 1800 }, NOW);
    expect(result).toMatchObject({
      target: { rpoSeconds: 3600 },
      series: { kind: 'backup', intervalSeconds: 3600 },
      actual: { peakSeconds: 80 * 60 },
      replayed: { peakSeconds: 50 * 60, overTargetSeconds: 0 },
      failedRuns: 0,
    });
    expect(result.actual.overTargetSeconds! / ((result.to - result.from) / 1000)).toBeCloseTo(1 / 3, 2);
  });

  test('carries over five hours of failed snapshots', async () => {
    const result = await backtestFor(db, { workloadId: ids.catalog, intervalSeconds: 300 }, NOW);
    const real = await exposureHistory(db, { id: ids.catalog, scenario: 'zone', from: result.from }, NOW);
    expect(result.failedRuns).toBe(10);
    expect(result.actual.peakSeconds).toBe(real.peakSeconds);
    expect(result.actual.overTargetSeconds).toBeCloseTo(real.breachedSeconds, 0);
    expect(result.replayed.peakSeconds).toBeGreaterThan(5 * 3600);
  });

  test('is refused with nothing to rest on', async () => {
    const asked = backtestFor(db, { workloadId: ids['feature-cache'], intervalSeconds: 300 }, NOW);
    await expect(asked).rejects.toMatchObject({ field: 'workloadId' });
  });
});
