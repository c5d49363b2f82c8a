import { beforeEach, expect, test } from 'vitest';
import {
  at,
  scriptedCluster,
  snapshot,
  workload,
  type ScriptedCluster,
} from '../ingest/scripted-cluster.test-support';
import { exposureHistory } from './exposure';
import { previewChange, suggestTiers } from './tier-preview';
import { assignTier, listTiers, removeTier, saveRules, saveTier } from './tiers';

let cluster: ScriptedCluster;
let tierIds: Record<string, string>;

const by = (seconds: number) => ({ author: 'sre@example.com', now: at(seconds) });
const gold = (rpoSeconds: number) => ({
  name: 'gold',
  description: '',
  targets: { zone: { rpoSeconds } },
  objective: 0.99,
  responseSeconds: 60,
});

beforeEach(async () => {
  cluster = await scriptedCluster();
  const workloads = [
    { ...workload('orders', [snapshot(-600)], {}), labels: { team: 'payments' } },
    workload('cache', [], {}),
    workload('ledger', [snapshot(-600)], { 'highwater.dev/tier': 'Gold' }),
  ];
  await cluster.send(0, { intervalSeconds: 3600, complete: true, workloads });
  await cluster.list(0);
  tierIds = Object.fromEntries(
    (await listTiers(cluster.db)).tiers.map(({ id, definition }) => [definition.name, id]),
  );
});

test('an organisation starts with three tiers', () => {
  expect(Object.keys(tierIds)).toEqual(['critical', 'standard', 'basic']);
});

test('loosening a tier does not mend the past', async () => {
  const { id } = await saveTier(cluster.db, { definition: gold(60) }, by(100));
  await saveTier(cluster.db, { id, definition: gold(3600) }, by(300));
  const { ledger } = await cluster.list(1000);
  expect(ledger).toMatchObject({ status: 'met', tier: 'gold' });
  const history = await exposureHistory(
    cluster.db,
    { id: ledger.id, scenario: 'zone', from: at(0) },
    at(1000),
  );
  expect(history).toMatchObject({ unknownSeconds: 100, breachedSeconds: 200, metSeconds: 700 });
  expect(history.targets.map(({ seconds }) => seconds)).toEqual([60, 3600]);
});

test('the first rule that matches wins, and a tier set by hand wins over it', async () => {
  const rules = [
    { tierId: tierIds.critical, match: { cluster: 'pr*', labels: { team: 'pay*' } } },
    { tierId: tierIds.basic, match: { namespace: 'shop' } },
  ];
  await saveRules(cluster.db, rules, by(10));
  const list = await cluster.list(10);
  expect([list.orders.tier, list.cache.tier]).toEqual(['critical', 'basic']);

  await assignTier(cluster.db, { ids: [list.orders.id], tierId: tierIds.standard }, by(20));
  expect((await cluster.list(20)).orders.tier).toBe('standard');
  await assignTier(cluster.db, { ids: [list.orders.id], tierId: null }, by(30));
  expect((await cluster.list(30)).orders.tier).toBe('critical');
  expect((await cluster.past(25)).orders.tier).toBe('standard');
});

test('a preview says what saving then does, and stores nothing', async () => {
  const rules = [{ tierId: tierIds.standard, match: {} }];
  const preview = await previewChange(cluster.db, { rules }, at(10));
  expect((await cluster.list(10)).orders.status).toBe('no-target');
  await saveRules(cluster.db, rules, by(10));
  const list = await cluster.list(10);
  expect(preview.examples.map(({ name, after }) => [name, after])).toEqual([
    ['cache', 'unprotected'],
    ['ledger', 'unknown'],
    ['orders', 'met'],
  ]);
  expect([list.cache.status, list.orders.status]).toEqual(['unprotected', 'met']);
});

test('a new tier is previewed on the workloads that already name it', async () => {
  const { examples } = await previewChange(cluster.db, { tier: { definition: gold(60) } }, at(10));
  expect(examples).toMatchObject([{ name: 'ledger', before: 'unknown', after: 'breached' }]);
});

test('each workload with no target is offered the strongest tier that it passes', async () => {
  expect(await suggestTiers(cluster.db, at(10))).toMatchObject([
    { tier: 'standard', passes: true, workloads: [{ name: 'orders' }] },
    { tier: 'basic', passes: false, workloads: [{ name: 'cache' }] },
  ]);
});

test('a tier that is in use is not removed, and two tiers do not share a name', async () => {
  await saveRules(cluster.db, [{ tierId: tierIds.basic, match: { namespace: 'none' } }], by(10));
  await expect(removeTier(cluster.db, tierIds.basic, by(20))).rejects.toThrow(/still use/);
  await expect(saveTier(cluster.db, { definition: { ...gold(1), name: 'Basic' } }, by(20))).rejects.toThrow(
    /already/,
  );
  await removeTier(cluster.db, tierIds.critical, by(20));
  expect((await listTiers(cluster.db)).tiers).toHaveLength(2);
});
