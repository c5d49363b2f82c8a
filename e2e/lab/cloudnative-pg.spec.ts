import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { runAgent } from './rig/agent';
import { serveKindOf } from './rig/definitions';
import { test } from './rig/fixtures';
import { Kubernetes, pathOf, type Manifest } from './rig/kubernetes';
import { casesOf } from './rig/source-cases';
import { isCustom, Stage } from './rig/stage';

const POD_IP = '127.0.0.77';

test("CloudNativePG's archive counts through its metrics, and its backups count without them", async ({
  bench,
  fleet,
  agentBinary,
}) => {
  const cluster = await Kubernetes.start(bench);
  const named = (name: string) => casesOf('cnpg').find((each) => each.name === name)?.objects ?? [];
  const objects = named('object-store.yaml').filter(
    ({ kind, metadata }) => kind !== 'Backup' || metadata.name === 'of-primary',
  );
  const find = (kind: string, name: string) =>
    objects.find((each) => each.kind === kind && each.metadata.name === name) as Manifest;
  Object.assign(find('Cluster', 'orders').metadata, { annotations: { 'highwater.dev/rpo.cluster': '10m' } });
  Object.assign(find('Pod', 'orders-1').status as object, { podIP: POD_IP });
  for (const example of objects.filter(isCustom)) await serveKindOf(cluster, example);
  expect(await new Stage(cluster).set(objects)).toEqual([]);
  // A fresh backup is within the target, so only the design decides the status.
  const cut = new Date().toISOString().replace(/\.\d+/, '');
  await cluster.call('PATCH', `${pathOf(find('Backup', 'of-primary'))}/status`, {
    status: { startedAt: cut, stoppedAt: cut },
  });
  await cluster.call('PATCH', `${pathOf(find('Cluster', 'orders'))}/status`, {
    status: { currentPrimaryTimestamp: cut },
  });
  runAgent(bench, agentBinary, cluster.kubeconfig, {
    url: fleet.url,
    token: fleet.token,
    intervalSeconds: 1,
  });

  const patiently = { timeout: 30_000 };
  await expect
    .poll(() => fleet.scenario('orders', 'zone'), patiently)
    .toMatchObject({ copyId: 'backup/of-primary' });
  expect((await fleet.workload('orders'))?.findings).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('port 9187 refuses connections') }),
  );
  // A nightly backup alone can't keep a 10 minute target.
  expect(await fleet.scenario('orders', 'cluster')).toMatchObject({ status: 'at-risk' });

  const exporter = createServer((_, response) =>
    response.end(
      [
        `cnpg_last_update_timestamp ${Math.floor(Date.now() / 1000)}`,
        'cnpg_collector_up{cluster="orders"} 1',
        'cnpg_pg_replication_in_recovery 0',
        'cnpg_collector_pg_wal_archive_status{value="ready"} 0',
        'cnpg_pg_stat_replication_flush_diff_bytes{application_name="orders-2"} 0',
        '',
      ].join('\n'),
    ),
  ).listen(9187, POD_IP);
  await once(exporter, 'listening');
  try {
    await expect
      .poll(() => fleet.scenario('orders', 'cluster'), patiently)
      .toMatchObject({ status: 'met', designedRpoSeconds: 300 });
    await expect
      .poll(() => fleet.scenario('orders', 'zone'), patiently)
      .toMatchObject({ copyId: 'orders-2', guaranteed: false });
  } finally {
    exporter.close();
  }
});
