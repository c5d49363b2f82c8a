import { beforeEach, expect, test } from 'vitest';
import { issueToken } from '../../accounts/tokens';
import { OUTPUT_LIMIT_BYTES } from '../../benchmarks/parsers';
import { listExperiments, listRuns, listScaling, removeRuns, updateRun } from '../../benchmarks/runs';
import { scriptedCluster, workload, type ScriptedCluster } from '../../ingest/scripted-cluster.test-support';
import { pgbenchOutput } from '../../sample/benchmark-outputs';
import { addSampleBenchmarks } from '../../sample/sample-benchmarks';
import { callRest } from './call.test-support';

let cluster: ScriptedCluster;
let token: string;
beforeEach(async () => {
  cluster = await scriptedCluster();
  token = await issueToken(cluster.db, { name: 'test' });
});

const steady = (tps: number) => pgbenchOutput(8, () => tps);
const imported = async (text: string, query = '') =>
  (await callRest(`/benchmarks${query}`, token, text)).body;
const compared = (baseline: { id: string }, variant: { id: string }) =>
  callRest(`/benchmarks/comparison?baseline=${baseline.id}&variant=${variant.id}`, token);

const sysbench = (seconds: number) =>
  `General statistics:\n    total time: ${seconds}s\n    total number of events: 100000\n\nLatency (ms):\n min: 1.00\n avg: 12.00\n max: 900.00\n 95th percentile: 30.00\n sum: 1200000.00\n`;
const pgbench = (tps: number) =>
  `transaction type: <builtin: TPC-B (sort of)>\nnumber of clients: 100\nduration: 7200 s\nnumber of transactions actually processed: ${Math.round(tps * 7200)}\nlatency average = 122.000 ms\ntps = ${tps} (including connections establishing)\ntps = ${tps} (excluding connections establishing)\n`;

test.each([
  ['LINSTOR', [19.85, 31.41, 27.38].map(sysbench), ['−37%', '−28%']],
  ['Veeam', [825.64, 810.56, 823.97].map(pgbench), ['−1.8%', '−0.2%']],
])("the %s article's figures give its changes, marked as single runs", async (_article, outputs, changes) => {
  const [baseline, ...variants] = (await imported(outputs.join('\nAnd then:\n'))).runs;
  for (const [index, variant] of variants.entries()) {
    const { body } = await compared(baseline, variant);
    expect(body.summary).toBe(
      `Throughput differs by ${changes[index]}, but one run each is too few to tell.`,
    );
    expect(body.changes[0]).toMatchObject({ metric: 'tps', verdict: 'too-few', interval: null });
  }
  expect(variants).toHaveLength(2);
});

test('an import keeps its raw text, label and context', async () => {
  const text = `$ pgbench ünïcode\r\n${steady(500)}`;
  const run = await imported(text, '?label=%3Cb%3E&replicas=3&workloadId=');
  expect(run).toMatchObject({
    tool: 'pgbench',
    label: '<b>',
    incomplete: false,
    metrics: { tps: 500 },
    context: { replicas: 3 },
  });
  expect((await callRest(`/benchmarks/${run.id}`, token)).body.output).toBe(text);
});

test('an aborted run is marked, and enters no comparison', async () => {
  const aborted = await imported(
    `${steady(500)}pgbench: error: Run was aborted; the above results are incomplete.\n`,
  );
  expect(aborted.incomplete).toBe(true);
  expect(await compared(await imported(steady(400)), aborted)).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining('incomplete') },
  });
});

test.each([
  ['other text', () => 'hello', 400, /pgbench.*sysbench.*fio/],
  ['too much', () => 'x'.repeat(OUTPUT_LIMIT_BYTES + 1), 413, /16 MiB/],
])('%s is refused, and stores nothing', async (_what, body, status, cause) => {
  expect(await callRest('/benchmarks', token, body())).toMatchObject({
    status,
    body: { detail: expect.stringMatching(cause) },
  });
  expect(await cluster.db.prisma.benchmarkOutput.count()).toBe(0);
});

test("an agent's run is stored once, and stays away once it is removed", async () => {
  const { datasets, annotations, ...ref } = workload('orders', []);
  await cluster.send(0, { workloads: [{ ...ref, datasets }] });
  const body = JSON.stringify({
    id: 'one',
    output: steady(500),
    ranAt: '2026-03-02T10:00:00Z',
    workload: ref,
  });
  const push = async () => (await callRest('/ingest/benchmarks', cluster.agentToken, body)).body.ids;
  const [first, second] = await Promise.all([push(), push()]);
  expect(second).toEqual(first);
  expect((await listRuns(cluster.db, { limit: 9 })).items).toMatchObject([
    { cluster: 'prod', workload: { name: 'orders' } },
  ]);
  await removeRuns(cluster.db, first);
  expect(await push()).toEqual([]);
});

test('the sample shows a cost, a cost too small to see, a crossover and one regression', async () => {
  await addSampleBenchmarks(cluster.db, Date.now());
  const verdicts = (await listExperiments(cluster.db)).map(({ comparisons }) =>
    comparisons.map(({ changes }) => changes[0].verdict),
  );
  expect(verdicts).toEqual([['worse', 'worse'], ['unclear']]);
  expect((await listScaling(cluster.db))[0].crossovers).toMatchObject([
    { leader: 'gp3', overtaken: 'replicated' },
  ]);

  const first = await listRuns(cluster.db, { limit: 30 });
  const rest = await listRuns(cluster.db, { limit: 30, cursor: first.nextCursor! });
  const all = [...first.items, ...rest.items];
  expect(new Set(all.map(({ id }) => id)).size).toBe(first.total);
  expect(all.filter(({ regressions }) => regressions.length > 0)).toMatchObject([{ label: 'weekly check' }]);
});

test('pasted runs become an experiment, against the baseline that was chosen last', async () => {
  const [slow, fast] = (await imported(steady(630) + steady(1000))).runs;
  await updateRun(cluster.db, slow.id, { label: 'slow', experiment: 'DRBD', baseline: true });
  await updateRun(cluster.db, fast.id, { label: 'fast', experiment: 'DRBD', baseline: true });
  await updateRun(cluster.db, fast.id, { label: 'alone' });
  expect(await listExperiments(cluster.db)).toMatchObject([
    { name: 'DRBD', comparisons: [{ baseline: { label: 'alone' }, variant: { label: 'slow' } }] },
  ]);
  await updateRun(cluster.db, fast.id, { experiment: null });
  expect(await listExperiments(cluster.db)).toEqual([]);
});
