import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { ReportedWorkload } from '../ingest/report-schema';
import { at, scriptedCluster } from '../ingest/scripted-cluster.test-support';
import { workloadDetail } from './workload-detail';

/** What the agent reports of a set-up, from its source's golden file: a line each, indented by its depth. */
function reportedIn(source: string, name: string): ReportedWorkload {
  const file = new URL(
    `../../agents/internal/source/${source}/testdata/article-${name}.golden`,
    import.meta.url,
  );
  const [first, ...rest] = readFileSync(file, 'utf8').trimEnd().split('\n');
  const workload = { ...JSON.parse(first), datasets: [] };
  for (const line of rest.filter((each) => each.startsWith(' '))) {
    const item = JSON.parse(line);
    if (line.startsWith('    ')) workload.datasets.at(-1).copies.push(item);
    else if (item.id) workload.datasets.push({ ...item, copies: [] });
  }
  return workload;
}

async function judged(source: string, name: string) {
  const { db, send, list } = await scriptedCluster();
  const annotations = { 'highwater.dev/rpo': '0', 'highwater.dev/rpo.corruption': '1d' };
  const { rejected } = await send(0, { workloads: [{ ...reportedIn(source, name), annotations }] });
  expect(rejected).toEqual([]);
  const [{ id }] = Object.values(await list(0));
  const { scenarios, findings } = (await workloadDetail(db, id, at(0))).assessment;
  return { ...scenarios, codes: findings.map(({ code }) => code) };
}

const lossless = { status: 'met', rpoSeconds: 0, guaranteed: true };
const unprotected = { status: 'unprotected', rpoSeconds: null };

test('stretched DRBD loses nothing with a site under protocol C, and does under A', async () => {
  expect(await judged('linstor', 'stretched-c')).toMatchObject({ node: lossless, zone: lossless });
  const asynchronous = await judged('linstor', 'stretched-a');
  expect(asynchronous).toMatchObject({ node: lossless, zone: unprotected });
  expect(asynchronous.zone.explanation).toContain('storage replica b1 is left, but is not synchronous');
});

test('Ceph across three zones survives one, and in one zone does not', async () => {
  expect(await judged('ceph', 'three-zones')).toMatchObject({ zone: lossless, codes: [] });
  expect(await judged('ceph', 'one-zone')).toMatchObject({
    node: lossless,
    zone: unprotected,
    codes: ['replicas-together'],
  });
});

test('YugabyteDB takes 3 s to elect, and 15 s for a silent peer', async () => {
  const { zone } = await judged('yugabyte', 'three-zones');
  expect(zone).toMatchObject(lossless);
  expect(zone.rto.parts.slice(0, 2)).toMatchObject([
    { name: 'detect', low: 3, high: 15, basis: 'modelled' },
    { name: 'decide', high: 0 },
  ]);
});

test('Local PV with no database replica is unprotected against a node', async () => {
  expect(await judged('openebs', 'local-pv')).toMatchObject({ pod: lossless, node: unprotected });
});

test('Metro DR alone loses nothing with a site, and is unprotected against corruption', async () => {
  expect(await judged('portworx', 'metro-alone')).toMatchObject({ zone: lossless, corruption: unprotected });
});
