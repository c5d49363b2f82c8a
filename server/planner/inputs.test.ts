import { expect, test } from 'vitest';
import { completeInputs, contradictionIn, planRequestSchema } from './inputs';

const workloadWith = (key: string, value: unknown) =>
  planRequestSchema.safeParse({ workload: { [key]: value } });

test.each([
  ['sizeGiB', '1,500', 1500],
  ['sizeGiB', ' 1 500 GB', 1500],
  ['sizeGiB', '1,5 TiB', 1536],
  ['sizeGiB', '512Mi', 0.5],
  ['changeGiBPerDay', '20 GiB/day', 20],
  ['tps', '2.5k', 2500],
  ['flushMs', '0,600 ms', 0.6],
  ['snapshotSeconds', '1h 30m', 5400],
])('%s may be typed as "%s"', (key, text, value) => {
  expect(workloadWith(key, text).data?.workload).toEqual({ [key]: value });
});

test.each([
  ['sizeGiB', -1, /at least/],
  ['sizeGiB', '9000 TiB', /at most/],
  ['sizeGiB', '5 parsecs', /such as 200 GiB/],
  ['sizeGiB', '1,2,3', /such as/],
  ['tps', '−4', /negative/],
  ['snapshotSeconds', '15', /with a unit/],
])('%s of %s is refused at its field', (key, value, message) => {
  expect(workloadWith(key, value).error?.issues).toMatchObject([
    { path: ['workload', key], message: expect.stringMatching(message) },
  ]);
});

test('what is given wins over what is measured, and the rest is marked as assumed', () => {
  const { inputs, origins } = completeInputs({ workload: { tps: 9 } }, { workload: { tps: 5, sizeGiB: 40 } });
  expect(inputs.workload).toMatchObject({ tps: 9, sizeGiB: 40, changeGiBPerDay: 2 });
  expect(origins).toMatchObject({
    'workload.tps': 'given',
    'workload.sizeGiB': 'measured',
    'workload.changeGiBPerDay': 'assumed',
  });
});

const targets = { zone: { rpoSeconds: 0 } };

test.each([
  [{ targets: { zone: {} } }, 'targets'],
  [{ targets, workload: { sizeGiB: 1, changeGiBPerDay: 5000 } }, 'workload.changeGiBPerDay'],
  [{ targets, site: { provider: 'on-prem', disk: 'provider' } }, 'site.disk'],
  [{ targets, site: { zoneRttMs: 50, regionRttMs: 5 } }, 'site.zoneRttMs'],
  [{ targets, site: { zoneRttMs: 30, regionRttMs: 30 } }, undefined],
  [{ targets, site: { zoneRttMs: 50 } }, undefined],
  [{ targets, workload: { tps: 800, clients: 4, syncRttMs: 10 } }, 'workload.tps'],
  [{ targets, workload: { tps: 300, clients: 4, syncRttMs: 10 } }, undefined],
  [{ targets }, undefined],
])('%j contradicts itself at %s', (request, field) => {
  const { inputs, origins } = completeInputs(planRequestSchema.parse(request));
  expect(contradictionIn(inputs, origins)?.field).toBe(field);
});
