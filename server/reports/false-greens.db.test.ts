import { describe, expect, it } from 'vitest';
import { assessOrganisation } from '../fleet/assessment';
import { createCluster } from '../fleet/clusters';
import type { ReportedWorkload } from '../ingest/report-schema';
import {
  at,
  iso,
  placed,
  replica,
  scriptedCluster,
  snapshot,
  workload,
  type ScriptedCluster,
} from '../ingest/scripted-cluster.test-support';
import { buildDocument } from './build-document';

const TARGET = { 'highwater.dev/rpo.corruption': '1d' };
const FAR = { node: '*', zone: '*', region: 'us', cluster: '*' };
const locked = snapshot(-60, { id: 'vault', kind: 'backup', place: FAR, lockedUntil: iso(1e6) });

async function clusterWith(...workloads: ReportedWorkload[]) {
  const cluster = await scriptedCluster();
  await cluster.send(0, { intervalSeconds: 600, complete: true, workloads });
  return cluster;
}

async function reportUntil({ db }: ScriptedCluster, seconds: number) {
  await assessOrganisation(db, at(seconds));
  const commission = {
    period: { from: at(0), until: at(seconds) },
    scope: { kind: 'organisation' },
  } as const;
  return buildDocument(db, commission, { author: 'manager', now: at(seconds) });
}

describe('the 3-2-1 checks', () => {
  it.each([
    ['only the live data', [], 'fail fail fail fail'],
    ['a series of snapshots', [snapshot(-60), snapshot(-120), snapshot(-180)], 'fail pass fail fail'],
    [
      'a replica and a snapshot in the cluster',
      [replica(0), snapshot(-60, { place: placed('a') })],
      'pass fail fail fail',
    ],
    ['a replica and a locked backup abroad', [replica(0), locked], 'pass pass pass pass'],
    ['a lock that has run out', [replica(0), { ...locked, lockedUntil: iso(30) }], 'pass pass pass fail'],
    ['a backup that has expired', [replica(0), { ...locked, usableUntil: iso(30) }], 'fail fail fail fail'],
    ['a partial backup', [replica(0), { ...locked, partial: true }], 'fail fail fail fail'],
  ])('judge %s', async (_, copies, expected) => {
    const { workloads } = await reportUntil(await clusterWith(workload('db', copies, TARGET)), 60);
    expect(Object.values(workloads[0].checks).join(' ')).toBe(expected);
  });

  it('must hold for every dataset', async () => {
    const both = workload('db', [replica(0), locked], TARGET);
    both.datasets.push({ ...workload('db', []).datasets[0], id: 'files' });
    const { workloads } = await reportUntil(await clusterWith(both), 60);
    expect(Object.values(workloads[0].checks)).not.toContain('pass');
  });
});

describe('nothing passes or is kept', () => {
  const sound = workload('db', [replica(0), locked], TARGET);
  const unknown = { threeCopies: 'unknown', twoSystems: 'unknown', offSite: 'unknown', immutable: 'unknown' };

  it('in a cluster that fell silent', async () => {
    const { workloads } = await reportUntil(await clusterWith(sound), 3600);
    expect(workloads).toMatchObject([
      { outcome: 'unproven', metSeconds: 1800, unknownSeconds: 1800, checks: unknown },
    ]);
  });

  it('once the workload has vanished', async () => {
    const cluster = await clusterWith(sound);
    await cluster.send(600, { intervalSeconds: 600, complete: true });
    const { workloads, risks } = await reportUntil(cluster, 900);
    expect(workloads).toMatchObject([{ outcome: 'unproven', deleted: true, checks: unknown }]);
    expect(risks.cost).toBe('No cost can be given for these.');
  });

  it('under an annotation that cannot be read', async () => {
    const cluster = await clusterWith(workload('db', [locked], { 'highwater.dev/rpo': 'soon' }));
    expect((await reportUntil(cluster, 60)).summary).toMatchObject({ verdict: 'unproven', metSeconds: 0 });
  });
});

it('does not take a restore test that is dated in the future', async () => {
  const [past, future] = [-100, 1e6].map((time) => {
    const tested = workload(`db${time}`, [locked], TARGET);
    tested.datasets[0].recovery = { lastVerifiedRestoreAt: iso(time) };
    return tested;
  });
  const { workloads } = await reportUntil(await clusterWith(past, future), 60);
  expect(Object.fromEntries(workloads.map((row) => [row.name, row.lastRestoreTestAt]))).toEqual({
    [past.name]: iso(-100),
    [future.name]: null,
  });
});

it('does not call a risk mended because its target was dropped', async () => {
  const cluster = await clusterWith(workload('db', [], TARGET));
  await cluster.send(600, {
    intervalSeconds: 600,
    workloads: [workload('db', [], { 'highwater.dev/ignore': 'noisy' })],
  });
  const { risks, summary } = await reportUntil(cluster, 900);
  expect(summary.verdict).toBe('missed');
  expect(risks.items).toMatchObject([
    { fix: expect.stringContaining('The risk may remain'), extraMonthlyCost: null },
  ]);
});

it('puts the limits of good news beside it', async () => {
  const slow = workload('db', [locked], { ...TARGET, 'highwater.dev/rto.corruption': '10m' });
  const cluster = await clusterWith(slow, workload('bare', [], {}));
  await createCluster(cluster.db, 'unheard');
  const { summary } = await reportUntil(cluster, 60);
  expect(summary.headline).toMatch(
    /^Recovery targets were kept.* 1 other had no target. 1 cluster had not yet reported.$/,
  );
  expect(summary.caveats[0]).toContain(
    '1 workload counted as kept may take longer to recover than the target allows (prod/shop/db)',
  );
});
