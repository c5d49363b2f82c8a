import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { jobManifest, jobRequestSchema } from './job-manifest';

const database = 'postgres://bench@db/scratch';

function podOf(request: object) {
  const text = jobManifest(jobRequestSchema.parse(request), { url: 'https://highwater.example.com' });
  const documents = parseAllDocuments(text, { version: '1.1' });
  expect(documents).toHaveLength(1);
  return documents[0]?.toJS().spec.template.spec;
}

describe('a benchmark Job', () => {
  test('takes its credentials from Secrets, and has no API token', () => {
    const pod = podOf({ test: 'pgbench', database, passwordSecret: 'db' });
    expect(pod.automountServiceAccountToken).toBe(false);
    expect(pod.containers[0].env).toEqual([
      { name: 'HIGHWATER_URL', value: 'https://highwater.example.com' },
      { name: 'HIGHWATER_TOKEN', valueFrom: { secretKeyRef: { name: 'highwater-agent', key: 'token' } } },
      { name: 'HIGHWATER_DB_PASSWORD', valueFrom: { secretKeyRef: { name: 'db', key: 'password' } } },
    ]);
  });

  test('has a claim of each class, with room for the largest step', () => {
    const pod = podOf({ test: 'fio', storageClasses: ' gp3, on ', workloads: '', sizeMiB: '1024' });
    const claims = pod.volumes.slice(1).map((volume) => volume.ephemeral.volumeClaimTemplate.spec);
    expect(claims).toMatchObject([
      { storageClassName: 'gp3', resources: { requests: { storage: '16Gi' } } },
      { storageClassName: 'on' },
    ]);
    expect(pod.containers[0].args).toEqual(
      expect.arrayContaining(['--volume=gp3=/scratch/0', '--volume=on=/scratch/1', '--workloads=3,6,9,12']),
    );
  });

  test("keeps a user's text as text", () => {
    const { args } = podOf({ test: 'rtt', to: 'db:5432', experiment: 'a: "b" # $(HIGHWATER_TOKEN)' })
      .containers[0];
    expect(args).toContain('--experiment=a: "b" # $$(HIGHWATER_TOKEN)');
  });

  test.each([
    [{ test: 'pgbench', database: 'postgres://u:secret@db/scratch' }, 'database'],
    [{ test: 'pgbench', database: `${database}?password=secret` }, 'database'],
    [{ test: 'sysbench', database, against: 'mysql://u@db/other' }, 'database'],
    [{ test: 'pgbench', database, compare: 'database' }, 'against'],
    [{ test: 'pgbench', database, compare: 'snapshots' }, 'during'],
    [{ test: 'pgbench', database, levels: 'on,on' }, 'levels'],
    [{ test: 'fio', storageClasses: '' }, 'storageClasses'],
    [{ test: 'fio', storageClasses: 'gp3', workloads: '3,0' }, 'workloads'],
    [{ test: 'fio', storageClasses: 'gp3', namespace: 'a\nkind: Secret' }, 'namespace'],
    [{ test: 'rtt' }, 'to'],
  ])('refuses %j', (request, field) => {
    expect(jobRequestSchema.safeParse(request).error?.issues.map(({ path }) => path[0])).toEqual([field]);
  });
});
