import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { createStatefulSet, ZONES } from './rig/cluster-objects';
import { test } from './rig/fixtures';
import { createVeleroObject, Minio, runAgentWithBuckets } from './rig/velero';

const DAY = 86_400_000;
const [namespace, name, claim] = ['velero-lab', 'invoices', 'data-invoices-0'];
const SERVICE = 'http://store.velero-store.svc:9000';
const OFFSITE = { node: '*', zone: '*', region: 'offsite', cluster: '*' };

test('MinIO proves what Velero holds, and which of it is locked', async ({
  bench,
  kubernetes,
  agentBinary,
  recorder,
  fleet,
}) => {
  const minio = await Minio.start(bench);
  const set = { claimTemplates: ['data'], pods: [{ zone: ZONES[0] }] };
  await createStatefulSet(kubernetes, { ...set, namespace, name });
  await createStatefulSet(kubernetes, { ...set, namespace: 'velero-store', name: 'store' });
  await kubernetes.create({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { namespace: 'velero-store', name: 'store' },
    spec: { selector: { app: 'store' }, ports: [{ port: 9000 }] },
  });
  const create = (kind: string, named: string, spec: object, status: object) =>
    createVeleroObject(bench, kubernetes, {
      apiVersion: 'velero.io/v1',
      kind,
      metadata: { namespace, name: named },
      spec,
      status,
    });

  /** A bucket, its location, and one backup, all of one name. */
  async function backUp(bucket: string, entry: object, { s3Url = minio.url, counted = 0 } = {}) {
    const volume = { pvcNamespace: namespace, pvcName: claim, pvName: `vol-${namespace}-${claim}` };
    const info = gzipSync(JSON.stringify([{ ...volume, backupMethod: 'CSISnapshot', ...entry }]));
    await minio.put(`${bucket}/prod/backups/${bucket}/${bucket}-volumeinfo.json.gz`, info);
    await minio.put(`${bucket}/prod/kopia/${namespace}/p-new`, 'blob');
    const location = { provider: 'aws', objectStorage: { bucket, prefix: 'prod' }, config: { s3Url } };
    await create('BackupStorageLocation', bucket, location, { phase: 'Available' });
    const now = new Date().toISOString();
    await create(
      'Backup',
      bucket,
      { storageLocation: bucket, includedNamespaces: [namespace] },
      {
        phase: 'Completed',
        startTimestamp: now,
        completionTimestamp: now,
        expiration: new Date(Date.now() + 30 * DAY).toISOString(),
        csiVolumeSnapshotsAttempted: counted,
        csiVolumeSnapshotsCompleted: counted,
      },
    );
  }

  const lockable = ['locked', 'governed', 'locked-late', 'inside'];
  const names = [...lockable, 'plain', 'miscounted', 'counted'];
  for (const bucket of names)
    await minio.put(bucket, '', { 'x-amz-bucket-object-lock-enabled': String(lockable.includes(bucket)) });
  await minio.put(`locked-late/prod/kopia/${namespace}/p-old`, 'written before the rule');
  for (const bucket of lockable)
    await minio.lockByDefault(bucket, bucket === 'governed' ? 'GOVERNANCE' : 'COMPLIANCE', 7);
  const firstLockEnds = Math.floor(Date.now() / 1000) * 1000 + 2 * DAY;
  await minio.put(`locked/prod/kopia/${namespace}/p-old`, 'its lock ends first', {
    'x-amz-object-lock-mode': 'COMPLIANCE',
    'x-amz-object-lock-retain-until-date': new Date(firstLockEnds).toISOString(),
  });
  const moved = { snapshotDataMoved: true, result: 'succeeded' };
  await backUp('inside', moved, { s3Url: SERVICE });
  for (const bucket of ['locked', 'governed', 'locked-late', 'plain']) await backUp(bucket, moved);
  await backUp('miscounted', { skipped: true }, { counted: 1 });
  await backUp('counted', { result: 'succeeded' }, { counted: 1 });

  const labels = () =>
    recorder
      .workload(name)
      ?.datasets[0]?.copies.flatMap((copy) => (copy.source === 'velero' ? [copy.label] : []))
      .sort();
  const copy = (backup: string) => recorder.copy(name, `velero/${namespace}/${backup}/${claim}`);
  const blind = runAgentWithBuckets(bench, agentBinary, kubernetes, recorder, []);
  await expect.poll(labels).toEqual(['counted (inferred)', 'miscounted (inferred)']);
  expect(recorder.findings(name)).toContain('backup-inferred');
  await blind.stop();

  const [accessKeyFile, secretKeyFile] = [bench.path('access'), bench.path('secret')];
  writeFileSync(accessKeyFile, `${minio.accessKey}\n`);
  writeFileSync(secretKeyFile, `${minio.secretKey}\n`);
  const buckets = names.map((bucket) => ({
    name: bucket,
    endpoint: minio.url,
    accessKeyFile,
    secretKeyFile,
    ...(bucket === 'inside' ? { knownAs: [SERVICE] } : { place: OFFSITE }),
  }));
  const agent = runAgentWithBuckets(bench, agentBinary, kubernetes, recorder, buckets);
  const served = runAgentWithBuckets(bench, agentBinary, kubernetes, fleet, buckets);
  await expect.poll(labels).toEqual(['counted', 'governed', 'inside', 'locked', 'locked-late', 'plain']);
  await expect.poll(() => Number(new Date(copy('locked')?.lockedUntil ?? 0))).toBe(firstLockEnds);
  await expect.poll(async () => (await fleet.scenario(name, 'ransomware'))?.rpoSeconds).toBeGreaterThan(0);
  await served.stop();
  expect(recorder.source('s3')).toMatchObject({ ok: true });
  for (const backup of ['governed', 'locked-late', 'inside', 'plain', 'counted'])
    expect(copy(backup)?.lockedUntil, backup).toBeUndefined();
  expect(copy('locked')?.place).toEqual(OFFSITE);
  expect(copy('inside')?.place).toMatchObject({ zone: ZONES[0], cluster: 'self' });
  expect(recorder.findings(name)).toContain('bucket-in-cluster');
  expect(recorder.findings(name)).not.toContain('backup-inferred');

  writeFileSync(secretKeyFile, 'a-stale-secret');
  await expect
    .poll(() => recorder.source('s3'))
    .toMatchObject({
      ok: false,
      error: expect.stringContaining('Check its access key and secret key'),
      workloads: [{ name }],
    });
  writeFileSync(secretKeyFile, minio.secretKey);
  await expect.poll(() => recorder.source('s3')?.ok).toBe(true);
  for (const secret of [minio.accessKey, minio.secretKey, 'a-stale-secret'])
    expect(agent.log() + recorder.bodies.join()).not.toContain(secret);
});
