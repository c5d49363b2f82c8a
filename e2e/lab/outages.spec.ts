import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { member } from './rig/agent';
import { createSnapshot, createStatefulSet, ZONES } from './rig/cluster-objects';
import { test } from './rig/fixtures';
import { exposureAt } from './rig/highwater';
import { Ledger } from './rig/ledger';
import { Postgres } from './rig/postgres';
import { forSeconds, sampleTruth } from './rig/truth';

const intervalSeconds = 2;
const claimTemplates = ['data'];
const pods = [{ zone: ZONES[0] }];

test('when the agent stops, what was met turns unknown and what was unprotected stays so', async ({
  page,
  kubernetes,
  highwater,
  fleet,
  startAgent,
}) => {
  for (const [name, key] of Object.entries({ safe: 'rpo.node', bare: 'rpo.zone' })) {
    const annotations = { [`highwater.dev/${key}`]: '1h' };
    await createStatefulSet(kubernetes, { namespace: name, name, annotations, claimTemplates, pods });
  }
  const statuses = async () => [
    (await fleet.workload('safe'))?.status,
    (await fleet.workload('bare'))?.status,
  ];
  const agent = startAgent(fleet, { intervalSeconds });
  await expect.poll(statuses).toEqual(['met', 'unprotected']);

  await agent.stop();
  await expect.poll(statuses).toEqual(['unknown', 'unprotected']);
  await highwater.signIn(page);
  await page.goto(`${fleet.url}/workloads`);
  const link = page.locator(`a[href="/workloads/${await fleet.idOf('safe')}"]`);
  await expect(page.getByRole('row').filter({ has: link })).toContainText('Unknown');

  startAgent(fleet, { intervalSeconds });
  await expect.poll(statuses).toEqual(['met', 'unprotected']);
});

test('when the server stops, the spool drains afterwards and history has no gap', async ({
  bench,
  kubernetes,
  highwater,
  fleet,
  startAgent,
}) => {
  const annotations = { 'highwater.dev/rpo.zone': '1h' };
  const files = { namespace: 'files', name: 'files', claim: 'data-files-0' };
  await createStatefulSet(kubernetes, { ...files, annotations, claimTemplates, pods });
  const firstCut = await createSnapshot(kubernetes, {
    ...files,
    name: 'before',
    cutAt: Date.now() - 600_000,
  });
  const primary = await Postgres.primary(bench, 'primary');
  const standby = await primary.standby('standby');
  const [ledger, disk] = [await Ledger.open(bench, primary), await standby.connect()];
  bench.onClose(() => disk.end());
  const databases = [{ name: 'orders', annotations, members: [member(primary, 'a'), member(standby, 'b')] }];
  const agent = startAgent(fleet, { databases, intervalSeconds });
  ledger.start();
  await expect.poll(() => fleet.scenario('orders', 'zone')).toMatchObject({ status: 'met' });

  const from = Date.now();
  await highwater.server.stop();
  // Both the breakdown and the snapshot are over before the server returns, so only the spool can tell of them.
  standby.link.freeze();
  const truths = await sampleTruth(ledger, disk, forSeconds(4 * intervalSeconds));
  standby.link.heal();
  const secondCut = await createSnapshot(kubernetes, { ...files, name: 'during', cutAt: Date.now() });
  await sleep(2 * intervalSeconds * 1000);
  expect(agent.spooledReports()).toBeGreaterThanOrEqual(4);
  await highwater.server.restart();
  const to = Date.now();

  await expect.poll(() => agent.spooledReports(), { timeout: 120_000 }).toBe(0);
  for (const name of ['orders', 'files']) {
    await expect
      .poll(() => fleet.exposure(name, 'zone', from, to), name)
      .toMatchObject({ unknownSeconds: 0, breachedSeconds: 0 });
  }
  const orders = await fleet.exposure('orders', 'zone', from, to);
  expect(truths.at(-1)?.least).toBeGreaterThan(3 * intervalSeconds);
  for (const { at, least, most } of truths) {
    expect(exposureAt(orders, at)).toBeGreaterThanOrEqual(least - 0.002);
    expect(exposureAt(orders, at)).toBeLessThanOrEqual(most + 3);
  }
  const volume = await fleet.exposure('files', 'zone', from, to);
  expect(exposureAt(volume, from + 1)).toBeCloseTo((from - firstCut) / 1000, 1);
  expect(exposureAt(volume, to - 1)).toBeCloseTo((to - secondCut) / 1000, 1);
});
