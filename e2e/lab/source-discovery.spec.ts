import { expect } from '@playwright/test';
import { runAgent } from './rig/agent';
import { furnishCluster, installSnapshotApi } from './rig/cluster-objects';
import { serveKindOf } from './rig/definitions';
import { test } from './rig/fixtures';
import { Kubernetes } from './rig/kubernetes';

const DEFAULT_INTERVAL_SECONDS = 30;

test('a new CRD and a lost permission both show on the Clusters page within a minute', async ({
  bench,
  agentBinary,
  highwater,
  page,
}) => {
  test.setTimeout(300_000);
  const cluster = await Kubernetes.start(bench);
  await furnishCluster(cluster);
  await installSnapshotApi(cluster);
  const organisation = await highwater.addOrganisation();
  const { url, token } = await organisation.addCluster();
  await organisation.signIn(page);
  await page.goto(`${url}/clusters`);
  runAgent(bench, agentBinary, cluster.kubeconfig, { url, token, intervalSeconds: DEFAULT_INTERVAL_SECONDS });
  const badge = (text: string) => page.getByText(text, { exact: true });
  await expect(badge('csi')).toBeVisible({ timeout: 60_000 });
  await expect(badge('longhorn')).toBeHidden();

  const role = '/apis/rbac.authorization.k8s.io/v1/clusterroles/highwater-agent';
  const rules: { apiGroups: string[] }[] = JSON.parse(await cluster.call('GET', role)).rules;
  const changedAt = Date.now();
  await cluster.call('PATCH', role, {
    rules: rules.filter(({ apiGroups }) => !apiGroups.includes('snapshot.storage.k8s.io')),
  });
  const metadata = { namespace: 'default', name: 'any' };
  await serveKindOf(cluster, { apiVersion: 'longhorn.io/v1beta2', kind: 'Volume', metadata });

  const timeout = 60_000 - (Date.now() - changedAt);
  await Promise.all(['longhorn', 'csi failed'].map((text) => expect(badge(text)).toBeVisible({ timeout })));
  await expect(page.getByText(/volumesnapshots.*forbidden/)).toBeVisible();
});
