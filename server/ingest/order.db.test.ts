import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createOrganisation } from '../accounts/organisations';
import { assessOrganisation } from '../fleet/assessment';
import { createCluster } from '../fleet/clusters';
import { exposureHistory } from '../fleet/exposure';
import { listWorkloads, workloadQuerySchema } from '../fleet/workload-list';
import { runs } from '../model/oracle/worlds.test-support';
import { forOrganisation, type OrgDb } from '../platform/database';
import { ingestReport } from './ingest-report';
import type { Report } from './report-schema';
import { FIRST_REPORT, reportSets } from './report-sets.test-support';

interface Arrival {
  report: Report;
  at: number;
  /** Whether the worker gets to run before the next report. */
  assessed: boolean;
}

/** All that a user can see of the past and the present, once the reports are in. */
async function historyAfter(arrivals: Arrival[], now: number) {
  const db = forOrganisation((await createOrganisation({ name: 'Example' })).id);
  const cluster = await createCluster(db, 'prod');
  for (const { report, at, assessed } of arrivals) {
    await ingestReport(db, cluster.id, { ...report, sentAt: new Date(at).toISOString() }, at);
    if (assessed) await assessOrganisation(db, at);
  }
  await assessOrganisation(db, now);
  const { items } = await listWorkloads(db, workloadQuerySchema.parse({ sort: 'name' }), now);
  return {
    exposure: await exposureOf(db, now),
    standings: await db.sql<{ standing: string }>(
      `SELECT name, scenario, standing, valid_from, valid_until FROM status_span JOIN workload ON id = workload_id
       WHERE workload.organisation_id = $1 ORDER BY name, scenario, valid_from`,
    ),
    present: items.map(({ id, ...row }) => row),
  };
}

async function exposureOf(db: OrgDb, now: number) {
  const all = {};
  for (const { id, name } of await db.prisma.workload.findMany()) {
    for (const scenario of ['zone', 'corruption'] as const) {
      all[`${name} ${scenario}`] = await exposureHistory(
        db,
        { id, scenario, from: FIRST_REPORT - 60_000 },
        now,
      );
    }
  }
  return all;
}

const deliveries = reportSets.chain((reports) =>
  fc.record({
    reports: fc.constant(reports),
    shuffled: fc
      .subarray(reports, { maxLength: 2 })
      .chain((twice) =>
        fc.shuffledSubarray([...reports, ...twice], { minLength: reports.length + twice.length }),
      ),
    assessed: fc.array(fc.boolean(), { minLength: 20, maxLength: 20 }),
    readAfterSeconds: fc.constantFrom(5, 5, 50, 600),
  }),
);

it('ends with the same history whether reports come on time, or late, twice and in any order', async () => {
  const seen = new Set<string>();
  const property = fc.asyncProperty(deliveries, async ({ reports, shuffled, assessed, readAfterSeconds }) => {
    const last = Date.parse(reports.at(-1).observedAt);
    const now = last + readAfterSeconds * 1000;
    const onTime = await historyAfter(
      reports.map((report) => ({ report, at: Date.parse(report.observedAt), assessed: true })),
      now,
    );
    const anyhow = await historyAfter(
      shuffled.map((report, index) => ({ report, at: last + index * 100, assessed: assessed[index] })),
      now,
    );
    expect(anyhow).toEqual(onTime);
    for (const { standing } of onTime.standings) seen.add(standing);
  });
  // Shrinking a failure through the database would take minutes.
  await fc.assert(property, { ...runs(25), endOnFailure: true });
  expect([...seen].sort()).toEqual(['breached', 'no-target', 'unknown', 'unprotected', 'within']);
});
