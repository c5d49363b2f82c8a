import { expect, test } from 'vitest';
import {
  at,
  iso,
  scriptedCluster,
  snapshot,
  workload,
  type ReportedCopy,
} from '../ingest/scripted-cluster.test-support';
import { listClusters } from './clusters';
import { answerQuestion, listQuestions } from './questions';

const HOUR = 3600;
const hourly = {
  id: 'hourly',
  label: 'Velero schedule hourly',
  cron: '0 * * * *',
  inspect: 'velero backup get',
};
const backup = (cut: number, more: Partial<ReportedCopy> = {}) =>
  snapshot(cut, {
    kind: 'backup',
    source: 'velero',
    schedule: 'hourly',
    usableFrom: iso(cut + 600),
    ...more,
  });

async function reported(
  dataset: object,
  copies = [backup(-HOUR)],
  annotations: object = { 'highwater.dev/rpo.zone': '3h' },
) {
  const cluster = await scriptedCluster();
  const orders = workload('orders', copies, { ...annotations });
  Object.assign(orders.datasets[0], dataset);
  await cluster.send(0, { complete: true, intervalSeconds: 86_400, workloads: [orders] });
  const codesAt = async (seconds: number) =>
    (await cluster.list(seconds)).orders.findings.map(({ code }) => code);
  return { ...cluster, codesAt };
}

test.each([
  [{}, [], 'met'],
  [{ paused: true, resume: 'velero schedule unpause hourly' }, ['schedule-paused'], 'at-risk'],
  [{ unavailable: 'location default is Unavailable' }, ['location-unavailable'], 'at-risk'],
  [{ passesOver: 'snapshotVolumes is false' }, ['schedule-passes-over'], 'at-risk'],
  [{ failing: 'backup x failed' }, ['schedule-failing'], 'met'],
  [{ cron: '*/5 * * * *' }, ['schedule-slow'], 'met'],
  [{ keepSeconds: HOUR + 599 }, ['retention-under-interval'], 'met'],
  [{ keepSeconds: HOUR + 600 }, [], 'met'],
])('a schedule with %j has the findings %j, and is %s', async (facts, codes, status) => {
  const { list, codesAt } = await reported({ schedules: [{ ...hourly, ...facts }] });
  expect(await codesAt(1)).toEqual(codes);
  expect((await list(1)).orders.status).toBe(status);
});

test('a run is called hung at three times the usual length, with no further report', async () => {
  const { codesAt, list } = await reported({ schedules: [{ ...hourly, runningSince: iso(0) }] });
  expect(await codesAt(1799)).toEqual([]);
  expect(await codesAt(1800)).toEqual(['schedule-hung']);
  expect((await list(1800)).orders.findings[0].message).toMatch(
    /^Velero schedule hourly .* See: velero backup get$/,
  );
});

test('24 copies five minutes apart do not reach back as far as the tier asks', async () => {
  const schedules = [{ ...hourly, cron: '*/5 * * * *', keepCount: 24 }];
  const { list } = await reported({ schedules }, [backup(-60, { usableFrom: iso(-30) })], {
    'highwater.dev/tier': 'critical',
  });
  expect((await list(1)).orders.findings).toMatchObject([
    { message: expect.stringContaining('only 1 h 55 min, and the tier asks for 12 h') },
  ]);
});

test('a weekday schedule is designed for the weekend, in its own time zone', async () => {
  const schedules = [{ ...hourly, cron: '0 2 * * 1-5', timeZone: 'Asia/Tokyo' }];
  const { list } = await reported({ schedules });
  expect((await list(1)).orders.scenarios.zone.designedRpoSeconds).toBe(3 * 86_400 + 600);
});

test('a past restore gives its rate to its own source alone, scaled up with the data', async () => {
  const restores = [{ source: 'velero', copyKind: 'backup', bytes: 1e9, seconds: 20_000, at: iso(-HOUR) }];
  const rto = async (source: string) =>
    (await (await reported({ sizeBytes: 2e9, recovery: { restores } }, [backup(-HOUR, { source })])).list(1))
      .orders.scenarios.zone.rtoSeconds;
  // Noticing, deciding, starting and reconnecting take 2,155 s by default. The assumed rate is 50 MiB/s.
  expect(await rto('velero')).toBe(2155 + 40_000 * 1.25);
  expect(await rto('kasten')).toBe(2155 + 39);
});

test("a bucket's region and lock are asked once, and the lock only where ransomware has a target", async () => {
  const unsure = backup(-HOUR, {
    lockUnknown: 'bucket b',
    question: { kind: 'bucket-region', subject: 'bucket b' },
  });
  const calm = await reported({ schedules: [hourly] }, [unsure]);
  expect(await calm.codesAt(1)).toEqual(['bucket-region']);

  const targets = { 'highwater.dev/rpo.region': '2d', 'highwater.dev/rpo.ransomware': '2d' };
  const { db, clusterId, list } = await reported({}, [unsure], targets);
  expect((await list(1)).orders.scenarios).toMatchObject({
    region: { status: 'unprotected' },
    ransomware: { status: 'unprotected' },
  });
  for (const { kind, subject } of await listQuestions(db)) {
    const value = kind === 'bucket-lock' ? '1' : 'other';
    await answerQuestion(db, { clusterId, kind, subject, value }, { author: 'sre', now: at(2) });
  }
  expect((await list(3)).orders.status).toBe('met');
  expect((await list(23 * HOUR)).orders.scenarios.ransomware.status).toBe('unprotected');
});

test('saying where an increment is kept does not free it of the backup that it needs', async () => {
  const question = { kind: 'copy-place', subject: 'repository' } as const;
  const { db, clusterId, list } = await reported({}, [
    backup(-HOUR, { question, needs: ['lost-full', 'primary'] }),
  ]);
  await answerQuestion(db, { clusterId, ...question, value: 'everywhere' }, { author: 'sre', now: at(1) });
  expect((await list(2)).orders.status).toBe('unprotected');
});

test("a source's notes reach the Clusters page", async () => {
  const { db, send } = await scriptedCluster();
  await send(0, {
    sources: [{ name: 'velero', ok: true, notes: ['Backup velero/x has the unknown phase Odd.'] }],
  });
  expect((await listClusters(db, at(1)))[0].reporters[0].sources[0].notes).toEqual([
    'Backup velero/x has the unknown phase Odd.',
  ]);
});

test('replicated storage is not trusted while the source that read it fails', async () => {
  const { send, list } = await scriptedCluster();
  const orders = workload('orders', [], { 'highwater.dev/rpo.zone': '0' });
  const copies = ['a', 'b'].map((zone) => ({ id: zone, place: { zone } }));
  orders.datasets[0].copies[0].storage = {
    source: 'longhorn',
    copies,
    quorums: [{ acks: 2, members: ['a', 'b'] }],
  };
  await send(0, { workloads: [orders] });
  expect((await list(1)).orders.status).toBe('met');
  await send(30, { sources: [{ name: 'longhorn', ok: false }] });
  expect((await list(31)).orders.status).toBe('unknown');
});
