import { expect } from '@playwright/test';
import { runAgent } from './rig/agent';
import {
  createSnapshot,
  createStatefulSet,
  furnishCluster,
  installSnapshotApi,
  ZONES,
} from './rig/cluster-objects';
import { test } from './rig/fixtures';
import { Kubernetes } from './rig/kubernetes';

test("the agent's role reads what it needs, and can neither write nor see secrets", async ({
  kubernetes,
  recorder,
  startAgent,
}) => {
  startAgent(recorder);
  await expect.poll(() => recorder.source('csi')).toMatchObject({ ok: true });
  expect(recorder.reports.at(-1)?.sources.filter(({ ok }) => !ok)).toEqual([]);

  const asAgent = (method: string, url: string, body?: object) =>
    kubernetes.send(method, url, body, kubernetes.agentToken);
  const review = await asAgent('POST', '/apis/authorization.k8s.io/v1/selfsubjectrulesreviews', {
    spec: { namespace: 'default' },
  });
  const rules: { verbs: string[]; resources: string[] }[] = JSON.parse(review.body).status.resourceRules;
  // Every account may ask what it is allowed to do.
  const granted = rules.filter(
    ({ resources }) => !resources.every((resource) => resource.startsWith('selfsubject')),
  );
  expect(['get', 'list', 'watch']).toEqual(
    expect.arrayContaining([...new Set(granted.flatMap(({ verbs }) => verbs))]),
  );
  const resources = granted.flatMap((rule) => rule.resources);
  expect(resources).toContain('volumesnapshots');
  expect(resources.filter((resource) => /secrets|configmaps|[*/]/.test(resource))).toEqual([]);

  expect((await asAgent('GET', '/api/v1/secrets')).status).toBe(403);
  expect((await asAgent('POST', '/api/v1/namespaces', { metadata: { name: 'refused' } })).status).toBe(403);
});

test('snapshots are found when their API comes late, and are unknown while forbidden', async ({
  bench,
  agentBinary,
  fleet,
}) => {
  const cluster = await Kubernetes.start(bench);
  await furnishCluster(cluster);
  const [namespace, name] = ['media', 'media'];
  const annotations = { 'highwater.dev/rpo.zone': '1h' };
  await createStatefulSet(cluster, {
    namespace,
    name,
    annotations,
    claimTemplates: ['data'],
    pods: [{ zone: ZONES[0] }],
  });
  runAgent(bench, agentBinary, cluster.kubeconfig, {
    url: fleet.url,
    token: fleet.token,
    intervalSeconds: 2,
  });
  const zone = () => expect.poll(() => fleet.scenario(name, 'zone'), { timeout: 60_000, intervals: [500] });
  await zone().toMatchObject({ status: 'unprotected' });

  await installSnapshotApi(cluster);
  await createSnapshot(cluster, { namespace, name: 'first', claim: 'data-media-0', cutAt: Date.now() });
  await zone().toMatchObject({ status: 'met' });

  const role = '/apis/rbac.authorization.k8s.io/v1/clusterroles/highwater-agent';
  const rules: { apiGroups: string[] }[] = JSON.parse(await cluster.call('GET', role)).rules;
  await cluster.call('PATCH', role, {
    rules: rules.filter(({ apiGroups }) => !apiGroups.includes('snapshot.storage.k8s.io')),
  });
  await zone().toMatchObject({ status: 'unknown', explanation: expect.stringContaining('csi') });

  await cluster.call('PATCH', role, { rules });
  await zone().toMatchObject({ status: 'met' });
});
