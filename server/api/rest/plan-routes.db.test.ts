import { beforeAll, expect, test } from 'vitest';
import { issueToken } from '../../accounts/tokens';
import { scriptedCluster } from '../../ingest/scripted-cluster.test-support';
import { callRest } from './call.test-support';

const ORDERS = {
  workload: {
    engine: 'postgresql',
    sizeGiB: 200,
    changeGiBPerDay: 20,
    tps: 800,
    clients: 16,
    canChangeApplication: false,
  },
  site: { provider: 'aws', zoneRttMs: 1, regionRttMs: 30 },
  targets: { zone: { rpoSeconds: 0, rtoSeconds: 120 }, corruption: { rpoSeconds: 900 } },
};

let token: string;
beforeAll(async () => {
  token = await issueToken((await scriptedCluster()).db, { name: 'test' });
});
const post = (body: unknown) => callRest('/plans', token, JSON.stringify(body));

test('a request with no agent gets a recommendation, options and rejections', async () => {
  const { status, body } = await post(ORDERS);
  expect(status).toBe(200);
  expect(body.recommended).toMatchObject({
    meetsTargets: true,
    scenarios: { zone: { rpoSeconds: 0 } },
    blocks: [
      { synchronous: true, intervalSeconds: null },
      { family: 'snapshots', synchronous: false },
    ],
  });
  expect(body.options).toContainEqual(body.recommended);
  expect(body.rejected).toContainEqual({ name: expect.any(String), reason: expect.any(String) });
  expect(body.origins).toMatchObject({ 'workload.tps': 'given', 'site.zones': 'assumed' });
});

test('nulls and typed values read like a clean request', async () => {
  const workload = { ...ORDERS.workload, sizeGiB: '200 GiB', hotRows: null };
  const targets = {
    zone: { rpoSeconds: '0', rtoSeconds: '2 min' },
    corruption: { rpoSeconds: '15m', rtoSeconds: null },
    region: null,
  };
  expect((await post({ ...ORDERS, workloadId: null, workload, targets })).body).toEqual(
    (await post(ORDERS)).body,
  );
});

test('targets that nothing meets are an answer, not an error', async () => {
  const { status, body } = await post({
    ...ORDERS,
    targets: { corruption: { rpoSeconds: 0, rtoSeconds: 1 } },
  });
  expect([status, body.recommended, body.binding[0].scenario]).toEqual([200, null, 'corruption']);
});

test.each([
  [{ ...ORDERS, workload: { sizeGiB: -1 } }, 400, 'workload.sizeGiB'],
  [{ ...ORDERS, site: { provider: 'moon' } }, 400, 'site.provider'],
  [{ ...ORDERS, site: { provider: 'on-prem', disk: 'provider' } }, 400, 'site.disk'],
  [{ targets: { zone: { rpoSeconds: 'soon' } } }, 400, 'targets.zone.rpoSeconds'],
  [{ targets: { ...ORDERS.targets, region: { rpo: 0 } } }, 400, 'targets.region'],
  [{}, 400, 'targets'],
  [{ workloadId: '0195f3a0-0000-7000-8000-000000000000' }, 404, 'workloadId'],
])('%j is refused at its field', async (request, status, field) => {
  expect(await post(request)).toMatchObject({ status, type: 'application/problem+json', body: { field } });
});
