import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { createOrganisation } from '@/server/accounts/organisations';
import { assessOrganisation } from '@/server/fleet/assessment';
import { createCluster } from '@/server/fleet/clusters';
import { assignTier, saveTier } from '@/server/fleet/tiers';
import { ingestReport } from '@/server/ingest/ingest-report';
import type { Instant } from '@/server/model/vocabulary';
import { anyInputs } from '@/server/planner/plans.test-support';
import { fleetPlan } from '@/server/plans/fleet-plan';
import { insightsFor, planFor } from '@/server/plans/make-plan';
import { closeDatabase, forOrganisation, type OrgDb } from '@/server/platform/database';
import { startEmbeddedPostgres } from '@/server/platform/embedded-postgres';
import { migrate } from '@/server/platform/migrations';
import { simulateReport } from '@/server/sample/simulate-report';
import type { Benchmark, Figure } from '../benchmark';
import { benchClusters, expectedStatus, WORKLOADS } from '../fleet';
import { millisecondsOf, percentile } from '../timing';

const WARM_UP = 20;
const REQUESTS = 200;
const PLAN_GOAL_MS = 100;
const FLEET_GOAL_SECONDS = 5;

async function timed<T>(
  name: string,
  cases: T[],
  work: (each: T) => Promise<unknown>,
  under?: number,
): Promise<Figure[]> {
  const times: number[] = [];
  for (const each of cases) times.push(await millisecondsOf(() => work(each)));
  return Object.entries({ median: 0.5, p95: 0.95, slowest: 1 }).map(([label, share]) => ({
    ...{ name: `${name}, ${label}`, unit: 'ms', under },
    value: percentile(times.slice(WARM_UP), share),
  }));
}

async function fleetView(db: OrgDb, now: Instant, missing: number): Promise<Figure[]> {
  const before = process.cpuUsage();
  const ms = await millisecondsOf(async () => {
    const { fixes } = await fleetPlan(db, now);
    if (fixes.length !== missing) throw new Error(`The fleet view has ${fixes.length} of ${missing} misses.`);
    if (missing === WORKLOADS && fixes.some(({ kind }) => kind !== 'change'))
      throw new Error('A fix is lacking.');
  });
  const { user, system } = process.cpuUsage(before);
  return [
    {
      name: `Fleet view, ${missing} of ${WORKLOADS} in breach`,
      value: ms / 1000,
      unit: 's',
      under: FLEET_GOAL_SECONDS,
    },
    { name: "  The server's processor time for that", value: (user + system) / 1e6, unit: 's' },
  ];
}

async function loadFleet(db: OrgDb, at: Instant): Promise<string[]> {
  for (const cluster of benchClusters()) {
    const { id } = await createCluster(db, cluster.name);
    await ingestReport(db, id, simulateReport(cluster, { at, intervalSeconds: 30 }, null), at);
  }
  await assessOrganisation(db, at);
  return (await db.prisma.workload.findMany()).map(({ id }) => id);
}

async function measure(db: OrgDb): Promise<Figure[]> {
  const now = Date.now();
  const requests = fc.sample(anyInputs, { seed: 7, numRuns: WARM_UP + REQUESTS });
  const figures = [
    ...(await timed('A plan from typed inputs', requests, (each) => planFor(db, each, now), PLAN_GOAL_MS)),
    ...(await timed('Its insights', requests.slice(0, WARM_UP + 40), (each) => insightsFor(db, each, now))),
  ];
  const ids = await loadFleet(db, now);
  const planWorkload = async (workloadId: string): Promise<void> => {
    const { plan, workload } = await planFor(db, { workloadId }, now);
    const today = plan.options.find(({ basis }) => basis === 'today');
    if (today?.meetsTargets !== (expectedStatus(workload?.name ?? '') === 'met'))
      throw new Error(`The plan for ${workload?.name} misjudges today's set-up.`);
  };
  figures.push(
    ...(await timed(
      'A plan for a monitored workload',
      ids.slice(0, WARM_UP + REQUESTS),
      planWorkload,
      PLAN_GOAL_MS,
    )),
    ...(await fleetView(db, now, WORKLOADS / 10)),
  );

  // Nothing in this fleet outlives its region.
  const targets = {
    zone: { rpoSeconds: 900 },
    region: { rpoSeconds: 3600 },
    corruption: { rpoSeconds: 900 },
  };
  const definition = { name: 'strict', description: '', targets, objective: 0.99, responseSeconds: 600 };
  const edit = { author: 'benchmark', now: now + 1000 };
  await assignTier(db, { ids, tierId: (await saveTier(db, { definition }, edit)).id }, edit);
  await assessOrganisation(db, now + 20_000);
  return [...figures, ...(await fleetView(db, now + 20_000, WORKLOADS))];
}

/** Has a database of its own, as it changes every workload's target. */
export const planner: Benchmark = async () => {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'highwater-bench-'));
  const postgres = await startEmbeddedPostgres(folder);
  const given = process.env.DATABASE_URL;
  try {
    await migrate(postgres.url);
    process.env.DATABASE_URL = postgres.url;
    return await measure(forOrganisation((await createOrganisation({ name: 'Benchmark' })).id));
  } finally {
    process.env.DATABASE_URL = given ?? '';
    await closeDatabase();
    await postgres.stop();
    rmSync(folder, { recursive: true, force: true });
  }
};
