import { expect } from '@playwright/test';
import { createStatefulSet, REGION, ZONES } from './rig/cluster-objects';
import { test } from './rig/fixtures';
import { startExporter, startPrometheus } from './rig/prometheus';

test('a query gives a lag and a backup time, which are unknown once the exporter stops', async ({
  bench,
  kubernetes,
  fleet,
  recorder,
  startAgent,
}) => {
  for (const name of ['exported', 'misread']) {
    await createStatefulSet(kubernetes, {
      namespace: name,
      name,
      annotations: { 'highwater.dev/rpo.zone': '1h', 'highwater.dev/rpo.corruption': '1h' },
      claimTemplates: ['data'],
      pods: [{ zone: ZONES[0] }],
    });
  }
  const cut = Math.floor(Date.now() / 1000);
  const exporter = await startExporter(bench, () => [
    'lag_seconds 40',
    `backup_started_seconds ${cut}`,
    // A sample with its own time gets no stale marker, and Prometheus serves it as new for five minutes.
    `old_lag_seconds 1 ${(cut - 200) * 1000}`,
    'shard_lag_seconds{shard="a"} 1',
    'shard_lag_seconds{shard="b"} 2',
  ]);
  const url = await startPrometheus(bench, exporter);
  const place = { node: '*', zone: ZONES[1], region: REGION, cluster: '*' };
  const of = (name: string) => ({ workload: { namespace: name, name }, place });
  const faults: [query: string, input: string, reason: string][] = [
    ['old_lag_seconds', 'old_lag_seconds', 'is stale'],
    ['max(old_lag_seconds) * 2', 'old_lag_seconds', 'is stale'],
    ['absent_seconds or vector(0)', 'absent_seconds', 'is empty'],
    ['shard_lag_seconds', 'shard_lag_seconds', 'several series'],
    ['lag_seconds * 0 / 0', 'lag_seconds', 'is NaN'],
    ['lag_seconds / 0', 'lag_seconds', 'is infinite'],
    ['-lag_seconds', 'lag_seconds', 'is negative'],
    ['lag_seconds +', 'lag_seconds', 'was refused'],
  ];
  const sound = [
    { ...of('exported'), name: 'standby', lagSeconds: 'lag_seconds{job="lab"}' },
    { ...of('exported'), name: 'nightly', backupTime: 'backup_started_seconds' },
  ];
  const faulty = faults.map(([lagSeconds, input], index) => ({
    ...of('misread'),
    name: `q${index}`,
    lagSeconds,
    inputs: [input],
  }));
  const config = { prometheus: { servers: [{ url, copies: [...sound, ...faulty] }] } };
  startAgent(recorder, { config });
  startAgent(fleet, { config });

  const status = () => recorder.source('prometheus');
  await expect.poll(() => status()?.workloads?.map(({ name }) => name)).toEqual(['misread']);
  for (const [index, [, , reason]] of faults.entries()) {
    await expect
      .poll(() => status()?.error)
      .toMatch(new RegExp(`Copy q${index} of misread is unknown: [^.]*${reason}`));
  }
  expect(recorder.lag('exported', 'prometheus/standby')).toBeGreaterThanOrEqual(40);
  expect(recorder.lag('exported', 'prometheus/standby')).toBeLessThan(60);
  await expect.poll(() => fleet.scenario('exported', 'corruption')).toMatchObject({ status: 'met' });
  const at = Date.now() - 1;
  expect((await fleet.scenario('exported', 'corruption', at))?.rpoSeconds).toBeCloseTo(at / 1000 - cut, 0);
  expect(await fleet.scenario('misread', 'zone')).toMatchObject({ status: 'unknown' });

  exporter.stop();
  await expect.poll(() => status()?.error).toMatch(/Copy standby of exported is unknown: [^.]*is empty/);
  expect(recorder.lag('exported', 'prometheus/standby')).toBeNaN();
  for (const scenario of ['zone', 'corruption'] as const)
    await expect.poll(() => fleet.scenario('exported', scenario)).toMatchObject({ status: 'unknown' });
});
