import { createHash } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { createChannel } from '../alerts/channel-store';
import { tidy } from '../fleet/housekeeping';
import { tallyOrganisation } from '../fleet/tallies';
import { assignTier, listTiers } from '../fleet/tiers';
import {
  at,
  iso,
  replica,
  scriptedCluster,
  snapshot,
  workload,
} from '../ingest/scripted-cluster.test-support';
import type { OrgDb } from '../platform/database';
import { documentSchema } from './document';
import { acceptRisk, withdrawException } from './exceptions';
import { downloadReport } from './files';
import { issueReport, previewReport, reviseReport } from './issue';
import { listReports, reportView, signOff } from './issued';
import { openSharedReport, revokeLink, shareReport } from './links';
import * as pdf from './pdf';
import { setTimeZone } from './period';
import { makeNextReport } from './report-job';
import { createSchedule, issueScheduled, listSchedules } from './schedules';
import { FORMATS } from './views';

vi.stubEnv('HIGHWATER_ALLOW_PRIVATE_WEBHOOKS', 'true');

const DAY = 86_400;
const scope = { kind: 'organisation' } as const;
const request = { period: { from: iso(0), to: iso(3600) }, scope };
const by = (author: string, seconds: number) => ({ author, now: at(seconds) });
const work = (db: OrgDb, seconds: number) => makeNextReport(db, () => at(seconds));
const documentOf = async (db: OrgDb, id: string) =>
  documentSchema.parse(await (await downloadReport(db, id, 'json')).json());
const bytesOf = (db: OrgDb, id: string) =>
  Promise.all(
    FORMATS.map(async (format) => Buffer.from(await (await downloadReport(db, id, format)).arrayBuffer())),
  );

/** Vouched for from 0 to 1,800 s, and silent after that. */
async function halfSeen() {
  const cluster = await scriptedCluster();
  const workloads = [workload('orders', [snapshot(0), replica(0)], { 'highwater.dev/rpo.corruption': '2h' })];
  await cluster.send(0, { intervalSeconds: 600, complete: true, workloads });
  return { ...cluster, workloads };
}

async function issued() {
  const cluster = await halfSeen();
  const { id } = await issueReport(cluster.db, request, by('manager', 4000));
  await work(cluster.db, 4000);
  return { ...cluster, id };
}

test('an issued report keeps every byte through late data, a new target and the expiry of samples', async () => {
  const { db, id, send, list, workloads } = await issued();
  const before = await bytesOf(db, id);
  expect((await documentOf(db, id)).workloads).toMatchObject([{ metSeconds: 1800, unknownSeconds: 1800 }]);

  await send(1800, { intervalSeconds: 600, complete: true, workloads }, 5000);
  const { orders } = await list(5000);
  await assignTier(db, { ids: [orders.id], tierId: (await listTiers(db)).tiers[0].id }, by('sre', 5001));
  await signOff(db, id, 'Seen', by('reviewer', 5002));
  await list(6000);
  await tallyOrganisation(db, at(6000));
  const samples = () =>
    db.sql('SELECT FROM lag_sample JOIN lag_series ON id = series_id WHERE organisation_id = $1');
  expect(await samples()).not.toHaveLength(0);
  await tidy(at(10 * DAY));
  expect(await samples()).toHaveLength(0);

  const revised = await reviseReport(db, id, by('manager', 10 * DAY));
  await work(db, 10 * DAY);
  expect(await documentOf(db, revised.id)).toMatchObject({
    revision: 2,
    workloads: [{ metSeconds: 3600, unknownSeconds: 0, tier: null }],
  });
  expect(await bytesOf(db, id)).toEqual(before);
  const view = await reportView(db, id);
  expect(view.supersededBy).toBe(revised.id);
  expect(view.files.map(({ sha256 }) => sha256)).toEqual(
    before.map((bytes) => createHash('sha256').update(bytes).digest('hex')),
  );
});

test('a download answers 202 until it is ready, and a job that broke off resumes from its stored figures', async () => {
  const { db, send, workloads } = await halfSeen();
  const { id } = await issueReport(db, request, by('manager', 4000));
  expect((await downloadReport(db, id, 'json')).status).toBe(202);
  await expect(signOff(db, id, 'x', by('reviewer', 4000))).rejects.toThrow('not finished');

  vi.spyOn(pdf, 'renderPdf').mockRejectedValueOnce(new Error('out of paper'));
  await work(db, 4000);
  expect((await downloadReport(db, id, 'pdf')).status).toBe(202);
  await send(1800, { intervalSeconds: 600, complete: true, workloads }, 4001);
  await work(db, 4002);
  expect((await downloadReport(db, id, 'pdf')).status).toBe(200);
  expect((await documentOf(db, id)).summary.unknownSeconds).toBe(1800);
});

test('a report that keeps failing is marked so, and stops being tried', async () => {
  const { db } = await halfSeen();
  const { id } = await issueReport(db, request, by('manager', 4000));
  const render = vi.spyOn(pdf, 'renderPdf').mockClear().mockRejectedValue(new Error('out of paper'));
  while (await work(db, 4000));
  expect(render).toHaveBeenCalledTimes(3);
  render.mockRestore();
  await expect(downloadReport(db, id, 'pdf')).rejects.toThrow('could not be made');
});

test('a link opens one report until it expires or is revoked', async () => {
  const { db, id } = await issued();
  const link = await shareReport(db, { id, days: 2 }, by('manager', 5000));
  const token = link.path.split('/').at(-1);
  expect(await openSharedReport(token, at(5000 + 2 * DAY - 1))).toMatchObject({ id });
  expect(await openSharedReport(token, at(5000 + 2 * DAY))).toBeNull();
  expect(await openSharedReport(`${token.slice(0, 32)}${'A'.repeat(43)}`, at(5000))).toBeNull();
  await revokeLink(db, link.id, at(5001));
  expect(await openSharedReport(token, at(5002))).toBeNull();
});

test('an exception is listed and changes no figure', async () => {
  const { db, list } = await halfSeen();
  const workloadId = (await list(4000)).orders.id;
  const without = await previewReport(db, request, by('manager', 4000));
  const risk = { workloadId, owner: 'Head of IT', reason: 'Being retired', expiresAt: at(DAY) };
  await expect(acceptRisk(db, { ...risk, expiresAt: at(0) }, by('manager', 4000))).rejects.toThrow('future');
  const { id } = await acceptRisk(db, risk, by('manager', 4000));
  const listed = await previewReport(db, request, by('manager', 4000));
  expect(listed.exceptions).toMatchObject([{ owner: 'Head of IT', expiresAt: iso(DAY) }]);
  expect([listed.summary, listed.workloads]).toEqual([without.summary, without.workloads]);
  expect(listed.risks.items).toMatchObject([{ accepted: true }]);
  await withdrawException(db, id, at(4001));
  expect((await previewReport(db, request, by('manager', 4002))).risks.items).toMatchObject([
    { accepted: false },
  ]);
});

test('a schedule issues each month once, in the local zone, even those missed, and announces it', async () => {
  const { db } = await halfSeen();
  await setTimeZone(db, 'Europe/Berlin');
  const channel = { kind: 'slack', name: 'ops', url: 'http://127.0.0.1/hook', weeklyDigest: false } as const;
  await createChannel(db, channel, at(0));
  await createSchedule(db, { every: 'month', scope, channelIds: [] }, by('manager', 0));
  const firstDue = Date.parse('2026-04-01T01:00:00+02:00');
  expect(await listSchedules(db)).toMatchObject([{ nextAt: firstDue, nextLabel: 'March 2026' }]);
  await issueScheduled(db, firstDue - 1);
  expect(await listReports(db)).toEqual([]);

  const later = Date.parse('2026-05-03T00:00:00Z');
  await Promise.all([issueScheduled(db, later), issueScheduled(db, later)]);
  await issueScheduled(db, later);
  while (await makeNextReport(db, () => later));
  const labels = (await listReports(db)).map(({ periodLabel }) => periodLabel);
  expect(labels.sort()).toEqual(['April 2026', 'March 2026']);
  const told = await db.sql<{ title: string }>(
    `SELECT message ->> 'title' AS title FROM delivery WHERE organisation_id = $1 AND message ->> 'event' = 'report' ORDER BY 1`,
  );
  expect(told.map(({ title }) => title)).toEqual(labels.map((label) => `${label}, Whole organisation`));
});

test('a scope that names nothing is refused', async () => {
  const { db } = await halfSeen();
  await expect(
    issueReport(db, { ...request, scope: { kind: 'cluster', name: 'prdo' } }, by('manager', 4000)),
  ).rejects.toThrow('no cluster named prdo');
});
