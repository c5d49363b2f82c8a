import { describe, expect, test } from 'vitest';
import { insightsOf } from './insights';
import type { Plan } from './plan-types';
import { CONTEXT, inputsOf, planFor } from './plans.test-support';
import { STARTER_PRICE_BOOK } from './price-book';

const workload = { engine: 'postgresql', sizeGiB: 200, changeGiBPerDay: 20, tps: 800, clients: 16 };
const volume = { ...workload, engine: 'volume' };
const ORDERS = {
  workload,
  targets: { zone: { rpoSeconds: 0, rtoSeconds: 120 }, corruption: { rpoSeconds: 900 } },
};
const CATALOG = { workload, targets: { zone: { rpoSeconds: 3600 }, corruption: { rpoSeconds: 3600 } } };

const reasonFor = (plan: Plan, name: string) =>
  plan.rejected.find((each) => each.name.startsWith(name))?.reason;

describe.each(['aws', 'gcp', 'azure', 'on-prem'])('on %s', (provider) => {
  test('orders gets synchronous replication and point-in-time copies; catalog gets copies alone, for a fraction', () => {
    const [orders, catalog] = [ORDERS, CATALOG].map(
      (request) => planFor({ ...request, site: { provider } }).recommended!,
    );
    expect(orders.blocks).toMatchObject([
      { family: 'database-replication', synchronous: true },
      { family: 'snapshots' },
    ]);
    expect(catalog.blocks.map(({ family }) => family)).toEqual(['snapshots']);
    expect(catalog.monthlyCost).toBeLessThan(orders.monthlyCost / 4);
  });
});

test('the interval is the longest that leaves time for a copy to become usable', () => {
  const { blocks, scenarios, monthlyCost } = planFor({
    ...CATALOG,
    workload: { ...volume, snapshotSeconds: '20 min' },
    reachSeconds: '2d',
  }).recommended!;
  expect(blocks).toMatchObject([{ product: 'EBS snapshots', intervalSeconds: 40 * 60, retention: 73 }]);
  expect(scenarios.zone.rpoSeconds).toBe(3600);
  // The volume, and snapshots of it with three days of changes.
  expect(monthlyCost).toBe(200 * 0.08 + 260 * 0.05);
});

test("Portworx's limits are the reasons for its rejection", () => {
  const plan = planFor({
    workload: volume,
    site: { zoneRttMs: 30, regionRttMs: 30 },
    targets: { zone: { rpoSeconds: 0 }, region: { rpoSeconds: 300 } },
  });
  expect(reasonFor(plan, 'Portworx Metro DR')).toMatch(/under 10 ms.*30 ms/);
  expect(reasonFor(plan, 'Portworx Async DR')).toMatch(/every 15 minutes at best.*RPO of 5 min/);
});

test.each(['volume', 'mysql'])('on local disks, %s gets storage just for its snapshots', (engine) => {
  const { recommended } = planFor({
    workload: { ...workload, engine },
    site: { provider: 'on-prem' },
    targets: { corruption: { rpoSeconds: 900 } },
  });
  expect(recommended?.blocks).toMatchObject([
    { family: 'storage-replication' },
    { product: 'In-storage snapshots' },
  ]);
});

test('a rejection names the wait for a person, and a price that is missing', () => {
  const orders = planFor(ORDERS);
  expect(orders.summary).toMatch(/and loses up to \d+% of peak throughput/);
  expect(reasonFor(orders, 'PostgreSQL, 1 synchronous standby across zones')).toMatch(/waits for a person/);
  expect(reasonFor(orders, 'DRBD protocol C, 2 replicas across zones')).toMatch(/recovery takes up to/);
  const zero = planFor({ workload: volume, targets: { zone: { rpoSeconds: 0 } } });
  expect(reasonFor(zero, 'Portworx Metro DR across zones')).toMatch(
    /more even before a price that is missing/,
  );
  const quick = planFor({
    workload: volume,
    site: { provider: 'on-prem', regionRttMs: 5, sitesAreRegions: true },
    targets: { cluster: { rpoSeconds: 300 } },
  });
  expect(reasonFor(quick, 'Portworx Metro DR across regions')).toMatch(/cheaper only if that is under \$\d+/);
});

test('a log that has a quorum is not said to lack one', () => {
  const { binding } = planFor({
    workload: { ...volume, canChangeApplication: true },
    targets: { corruption: { rpoSeconds: 0 } },
  });
  expect(binding[0].reason).toMatch(/it can lose 1 s.*itself a write/);
});

test("Metro DR's sites count as regions only if the user says so", () => {
  const request = { workload: volume, targets: { region: { rpoSeconds: 0 }, cluster: { rpoSeconds: 0 } } };
  expect(planFor({ ...request, site: { regionRttMs: 5 } }).recommended).toBeNull();
  expect(
    planFor({ ...request, site: { regionRttMs: 5, sitesAreRegions: true } }).recommended!.blocks[0].product,
  ).toBe('Portworx Metro DR');
});

test('a licence with no price is shown as missing, and counts once it is given', () => {
  const request = { workload: volume, targets: { cluster: { rpoSeconds: 0 } } };
  const unpriced = planFor(request);
  expect(unpriced.recommended!.missingPrices).toEqual(['Portworx licence']);
  expect(unpriced.summary).toContain('no price yet (Portworx licence)');
  const priced = planFor(request, {
    prices: { ...STARTER_PRICE_BOOK, licences: { Portworx: 1000, Kasten: null } },
  }).recommended!;
  expect(priced).toMatchObject({
    missingPrices: [],
    monthlyCost: expect.closeTo(unpriced.recommended!.monthlyCost + 1000),
  });
});

test('log-first is offered only where the application can change', () => {
  const request = (canChangeApplication: boolean) => ({
    workload: { ...volume, canChangeApplication },
    targets: { corruption: { rpoSeconds: 10 } },
  });
  expect(planFor(request(true)).recommended!.blocks).toMatchObject([{ family: 'log-first' }]);
  const fixed = planFor(request(false));
  expect([fixed.recommended, reasonFor(fixed, 'Write to Kafka')]).toEqual([
    null,
    expect.stringContaining('application cannot change'),
  ]);
});

test('two zones cannot fail over by themselves', () => {
  const request = {
    workload: volume,
    targets: { ...ORDERS.targets, zone: { rpoSeconds: 0, rtoSeconds: 180 } },
  };
  const withVoter = planFor({ ...request, site: { zones: 3 } }).recommended!;
  expect(withVoter.blocks[0].recipe).toMatchObject({ spread: 'zone' });
  expect(planFor({ ...request, site: { zones: 2 } }).recommended!.blocks[0].recipe).toMatchObject({
    spread: 'region',
  });
});

test('where nothing meets the targets, the nearest option says what binds', () => {
  const plan = planFor({ ...ORDERS, workload: volume });
  expect(plan.recommended).toBeNull();
  expect(plan.binding).toEqual([
    { scenario: 'zone', reason: expect.stringContaining('against an RTO of 2 min') },
  ]);
  expect(plan.options).toMatchObject([
    {
      meetsTargets: false,
      scenarios: { zone: { rpoSeconds: 0, meets: false }, corruption: { meets: true } },
    },
  ]);
});

test('a quick failover for both a node and a zone is one block on cloud disks', () => {
  const quick = { rpoSeconds: 0, rtoSeconds: 120 };
  expect(planFor({ workload, targets: { node: quick, zone: quick } }).recommended!.blocks).toMatchObject([
    { recipe: { standbys: 2 } },
  ]);
});

test('a mode that may fall back is not planned for a target of zero', () => {
  const plan = planFor({ workload: { ...workload, engine: 'mysql' }, targets: { zone: { rpoSeconds: 0 } } });
  expect(reasonFor(plan, 'MySQL, 1 semi-sync')).toMatch(/may turn asynchronous/);
});

test("Azure's 500 snapshots must span the reach", () => {
  const request = (reachSeconds: string) => ({
    workload: volume,
    site: { provider: 'azure' },
    targets: { zone: { rpoSeconds: 400 }, corruption: { rpoSeconds: 400 } },
    reachSeconds,
  });
  expect(planFor(request('39h')).recommended!.blocks).toMatchObject([
    { intervalSeconds: 300, retention: 469 },
  ]);
  expect(reasonFor(planFor(request('42h')), 'Azure incremental snapshots')).toMatch(/no more than 470/);
});

test('what the cluster runs is preferred', () => {
  const { blocks } = planFor({ ...ORDERS, site: { installed: ['CloudNativePG', 'Kasten'] } }).recommended!;
  expect(blocks).toMatchObject([{ product: 'PostgreSQL with CloudNativePG' }, { intervalSeconds: 600 }]);
});

test("the workload's own benchmark comes before the formula, at its own round trip only", () => {
  const measuredLosses = [
    { of: { synchronousCommit: 'on' }, rttMs: 1, low: 0.1, high: 0.12, experiment: 'ours' },
  ];
  const lossAt = (zoneRttMs: number) =>
    planFor({ workload, site: { zoneRttMs }, targets: { zone: ORDERS.targets.zone } }, { measuredLosses })
      .recommended!.throughputLoss;
  expect([lossAt(1), lossAt(5)]).toMatchObject([
    { low: 0.1, high: 0.12, basis: 'measured' },
    { basis: 'formula' },
  ]);
});

test('the expected yearly loss prices downtime and lost data', () => {
  const stakes = { perHourDown: '3,600', perHourLost: 7200, timesPerYear: { zone: 1, corruption: 2 } };
  const {
    scenarios: { zone, corruption },
    expectedYearlyLoss,
  } = planFor({ ...ORDERS, stakes }).recommended!;
  expect(expectedYearlyLoss).toBe(
    zone.rtoSeconds! + 2 * (corruption.rtoSeconds! + 2 * corruption.rpoSeconds!),
  );
});

test('each flip is true: planning at its value gives what it says', () => {
  const inputs = inputsOf(ORDERS);
  const { flips, lastStep, sideBySide, intervals } = insightsOf(inputs, CONTEXT);
  expect(flips.length).toBeGreaterThan(2);
  for (const { field, value, becomes } of flips) {
    const changed = structuredClone(inputs);
    const path = field.split('.');
    path.slice(0, -1).reduce((node, key) => node[key], changed)[path.at(-1)!] = value;
    expect(planFor(changed).recommended?.name ?? null).toBe(becomes);
  }
  const nearZero = planFor({
    ...ORDERS,
    targets: { ...ORDERS.targets, zone: { rpoSeconds: 60, rtoSeconds: 120 } },
  });
  expect(lastStep!.monthlyCost).toBeCloseTo(
    planFor(ORDERS).recommended!.monthlyCost - nearZero.recommended!.monthlyCost,
    1,
  );
  expect([sideBySide.replication!.scenarios, sideBySide.snapshots!.scenarios]).toMatchObject([
    { zone: { meets: true }, corruption: { rpoSeconds: null } },
    { zone: { meets: false }, corruption: { meets: true } },
  ]);
  expect(intervals!.steps.every(({ intervalSeconds, rpoSeconds }) => rpoSeconds > intervalSeconds)).toBe(
    true,
  );
});
