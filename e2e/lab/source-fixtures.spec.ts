import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { reportSchema } from '../../server/ingest/report-schema';
import { programPath } from './programs';
import { runAgent } from './rig/agent';
import { Bench } from './rig/bench';
import { collectionPathOf, serveKindOf } from './rig/definitions';
import { test as base } from './rig/fixtures';
import { Kubernetes, type Manifest } from './rig/kubernetes';
import { Recorder } from './rig/recorder';
import { casesOf, sourcesWithFixtures } from './rig/source-cases';
import { groupOf, isCustom, Stage } from './rig/stage';

const run = promisify(execFile);
const INTERVAL_SECONDS = 30;

const test = base.extend<object, { own: { cluster: Kubernetes; stage: Stage } }>({
  own: [
    async ({}, provide) => {
      const bench = new Bench();
      const cluster = await Kubernetes.start(bench);
      await provide({ cluster, stage: new Stage(cluster) });
      await bench.close();
    },
    { scope: 'worker', timeout: 300_000 },
  ],
});

/** The collections that the cluster serves so far, by kind. */
const collections = new Map<string, string>();
const kindOf = (object: Manifest) => `${object.kind}.${groupOf(object)}`;
const everywhere = (object: Manifest) => collectionPathOf({ ...object, metadata: { name: '' } });
const BUILT_IN = [
  'namespaces,nodes,pods,services,persistentvolumes,persistentvolumeclaims'
    .split(',')
    .map((r) => `/api/v1/${r}`),
  ['statefulsets', 'deployments', 'daemonsets'].map((r) => `/apis/apps/v1/${r}`),
  ['/apis/storage.k8s.io/v1/storageclasses', '/apis/batch/v1/jobs', '/apis/batch/v1/cronjobs'],
].flat();

/** Serves each kind in the version that most of its fixtures have, and returns those that can be created. */
async function serve(cluster: Kubernetes, objects: Manifest[]) {
  const custom = objects.filter(isCustom);
  const uses = new Map<string, number>();
  for (const url of custom.map(everywhere)) uses.set(url, (uses.get(url) ?? 0) + 1);
  const usesOf = (object: Manifest) => uses.get(everywhere(object)) ?? 0;
  const fresh: Manifest[] = [];
  for (const example of custom.sort((a, b) => usesOf(b) - usesOf(a))) {
    if (collections.has(kindOf(example))) continue;
    collections.set(kindOf(example), everywhere(example));
    fresh.push(example);
  }
  await Promise.all(fresh.map((example) => serveKindOf(cluster, example)));
  const unserved = new Set<string>();
  for (const url of uses.keys()) if ((await cluster.send('GET', url)).status === 404) unserved.add(url);
  return (object: Manifest) => !unserved.has(everywhere(object));
}

async function firstReport(binary: string, cluster: Kubernetes) {
  const bench = new Bench();
  try {
    const recorder = await Recorder.start(bench);
    const { url, token } = recorder;
    runAgent(bench, binary, cluster.kubeconfig, { url, token, intervalSeconds: INTERVAL_SECONDS });
    await expect.poll(() => recorder.bodies.length, { timeout: 60_000, intervals: [25] }).toBeGreaterThan(0);
    return JSON.parse(recorder.bodies[0] ?? '');
  } finally {
    await bench.close();
  }
}

async function pushedReport(binary: string, file: string, observedAt: string, ...more: string[]) {
  const flags = ['--from', file, '--observed-at', observedAt, '--valid-for', `${3 * INTERVAL_SECONDS}s`];
  const { stdout, stderr } = await run(binary, ['push', '--dry-run', ...flags, ...more], { maxBuffer: 1e8 });
  return { ...JSON.parse(stdout), advice: stderr };
}

for (const source of sourcesWithFixtures()) {
  test(`the API server accepts ${source}'s fixtures, and run and push report them alike`, async ({
    own: { cluster, stage },
    agentBinary,
    bench,
  }) => {
    test.setTimeout(300_000);
    const cases = casesOf(source);
    const isServed = await serve(
      cluster,
      cases.flatMap(({ objects }) => objects),
    );
    let found = 0;
    for (const { name, objects } of cases) {
      expect.soft(await stage.set(objects.filter(isServed)), name).toEqual([]);
      const live = await firstReport(agentBinary, cluster);
      const lists = await Promise.all(
        [...BUILT_IN, ...collections.values()].map((url) => cluster.call('GET', url)),
      );
      writeFileSync(bench.path('dump.json'), lists.join('\n'));
      const pushed = await pushedReport(
        agentBinary,
        bench.path('dump.json'),
        live.observedAt,
        '--none=volumesnapshots,volumesnapshotcontents',
      );
      expect.soft(pushed.workloads, name).toEqual(live.workloads);
      expect.soft(pushed.lag, name).toEqual(live.lag);
      expect.soft(live.sources, name).toContainEqual(expect.objectContaining({ name: source, ok: true }));
      expect
        .soft(live.sources, name)
        .toContainEqual(pushed.sources.find((each: { name: string }) => each.name === source));
      const parsed = reportSchema.safeParse(live);
      expect.soft(parsed.error?.issues, name).toBeUndefined();
      const copies = parsed.data?.workloads.flatMap(({ datasets }) =>
        datasets.flatMap(({ copies }) => copies),
      );
      found += copies?.filter((copy) => [copy.source, copy.storage?.source].includes(source)).length ?? 0;
      // A source that credits nothing without its API has only findings to compare.
      const findings = parsed.data?.workloads.flatMap(({ findings }) => findings ?? []);
      found += findings?.filter(({ code }) => code === `${source}-unconfirmed`).length ?? 0;
    }
    expect(found, 'copies compared').toBeGreaterThan(0);
  });
}

test('the kubectl line in push --help gets what run sees, on a cluster that lacks some kinds', async ({
  own: { cluster, stage },
  agentBinary,
  bench,
}) => {
  const objects = casesOf('longhorn').find(({ name }) => name === 'seen-by-csi-too.yaml')?.objects ?? [];
  await serve(cluster, objects);
  expect(await stage.set(objects)).toEqual([]);
  const line = /kubectl get .*/.exec((await run(agentBinary, ['push', '--help'])).stdout)?.[0] ?? 'false';
  const PATH = [path.dirname(programPath('kubectl')), process.env.PATH].join(path.delimiter);
  const env = { ...process.env, PATH, HOME: bench.path('.'), KUBECONFIG: cluster.kubeconfig };
  await run('sh', ['-c', line], { cwd: bench.path('.'), env });

  const live = await firstReport(agentBinary, cluster);
  const pushed = await pushedReport(
    agentBinary,
    bench.path('dump.yaml'),
    live.observedAt,
    '--none=pods,volumesnapshots',
  );
  expect(pushed.workloads).toEqual(live.workloads);
  expect(pushed.workloads[0].datasets[0].copies).toHaveLength(3);
  expect(pushed.advice).toMatch(/only some kinds of source longhorn[^]*recurringjobs\.longhorn\.io/);
});

test('a fixture with a misspelt field is refused', async ({ own: { cluster, stage } }) => {
  const metadata = { namespace: 'shop', name: 'typo' };
  const status = { robustnes: 'healthy' };
  const volume = { apiVersion: 'longhorn.io/v1beta2', kind: 'Volume', metadata, status };
  await serve(cluster, [volume]);
  const refusals = await stage.set([{ apiVersion: 'v1', kind: 'Pod', metadata, status }, volume]);
  // A stand-in for a CRD takes any field.
  expect(refusals).toHaveLength(process.env.HIGHWATER_TEST_CRDS ? 2 : 1);
  for (const refusal of refusals) expect(refusal).toMatch(/unknown field.*robustnes/);
});
