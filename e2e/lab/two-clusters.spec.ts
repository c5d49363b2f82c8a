import { expect } from '@playwright/test';
import { runAgent } from './rig/agent';
import { test } from './rig/fixtures';
import { exposureAt, type Fleet } from './rig/highwater';
import { Ledger } from './rig/ledger';
import { Postgres } from './rig/postgres';
import { forSeconds, sampleTruth } from './rig/truth';

// History keeps whole milliseconds.
const ROUNDING_SECONDS = 0.002;
const name = 'orders';

test('a primary and its standby in another cluster are one dataset', async ({
  bench,
  agentBinary,
  highwater,
  fleet: east,
}) => {
  const west = await highwater.addCluster();
  const primary = await Postgres.primary(bench, 'east');
  const standby = await primary.standby('west');
  const [ledger, disk] = [await Ledger.open(bench, primary), await standby.connect()];
  bench.onClose(() => disk.end());
  function watch({ url, token }: Fleet, server: Postgres) {
    const place = { node: 'n1', zone: `${server.name}-a`, region: server.name, cluster: 'self' };
    const members = [{ name: 'orders-0', dsn: server.dsn, place }];
    const databases = [{ name, annotations: { 'highwater.dev/rpo.cluster': '5m' }, members }];
    runAgent(bench, agentBinary, undefined, { url, token, databases });
  }
  const cluster = () => east.scenario(name, 'cluster');
  const findings = async (fleet: Fleet) => (await fleet.workload(name))?.findings.map(({ code }) => code);

  await test.step('the standby protects the cluster only once its own agent places it', async () => {
    watch(east, primary);
    await expect.poll(cluster).toMatchObject({ status: 'unprotected' });
    watch(west, standby);
    await expect.poll(cluster).toMatchObject({ status: 'met', copyId: 'standby/west', rpoSeconds: 0 });
    await expect.poll(() => west.scenario(name, 'cluster')).toMatchObject({ status: 'met', rpoSeconds: 0 });
  });
  await test.step('history is never below the ledger when the link freezes, then drops', async () => {
    ledger.start();
    const samples = await sampleTruth(ledger, disk, forSeconds(2));
    standby.link.freeze();
    samples.push(...(await sampleTruth(ledger, disk, forSeconds(4))));
    standby.link.drop();
    samples.push(...(await sampleTruth(ledger, disk, forSeconds(4))));
    const to = Date.now();
    await ledger.stop();
    expect(samples.at(-1)?.least).toBeGreaterThan(7);
    await expect.poll(() => findings(west)).toContain('postgres-not-streaming');
    const history = await east.exposure(name, 'cluster', samples[0].at - 1, to + 1);
    const held = samples.map((sample) => ({ ...sample, held: exposureAt(history, sample.at) }));
    expect(held.filter(({ held, least }) => !(held >= least - ROUNDING_SECONDS))).toEqual([]);
    const most = Math.max(...held.map(({ held, most }) => held - most));
    console.log(`${held.length} moments, at most ${most.toFixed(2)} s above the truth`);
  });
  await test.step('promoting the standby makes two primaries', async () => {
    for (const fleet of [east, west]) expect(await findings(fleet)).not.toContain('two-primaries');
    await standby.sql('select pg_promote()');
    for (const fleet of [east, west]) await expect.poll(() => findings(fleet)).toContain('two-primaries');
    await expect.poll(cluster).toMatchObject({ status: 'unprotected' });
  });
});
