import { assessOrganisation } from '@/server/fleet/assessment';
import { createCluster } from '@/server/fleet/clusters';
import { tallyOrganisation } from '@/server/fleet/tallies';
import { ingestReport } from '@/server/ingest/ingest-report';
import type { Instant } from '@/server/model/vocabulary';
import { systemDatabase, type OrgDb } from '@/server/platform/database';
import type { WorkloadBlueprint } from '@/server/sample/blueprint';
import { simulateReport } from '@/server/sample/simulate-report';
import { slotsAfter, type Slot } from '@/server/sample/timetable';

/** Simulates, ingests, assesses and tallies one cluster's history. Its last report vouches for hours to come. */
export async function liveThrough(db: OrgDb, workloads: WorkloadBlueprint[], from: Instant): Promise<void> {
  const cluster = { name: 'history', seed: 1, workloads };
  const { id } = await createCluster(db, cluster.name);
  const now = Date.now();
  const slots = slotsAfter(cluster, from, now);
  let previous: Slot | null = null;
  for (const planned of slots) {
    const slot = planned === slots.at(-1) ? { ...planned, intervalSeconds: 7200 } : planned;
    await ingestReport(db, id, simulateReport(cluster, slot, previous), slot.at);
    previous = slot;
  }
  await assessOrganisation(db, now, 5 * 86_400_000);
  await tallyOrganisation(db, now);
}

const uuid = (column: string): string => `md5(${column}::text || n)::uuid`;
const serial = (column: string): string => `${column} + n * 1000000`;
const OWNED = { workload_id: uuid('workload_id') };

/** Each table with history, and how a copy's keys differ. Null leaves a column to its default. */
const TABLES: Record<string, Record<string, string | null>> = {
  cluster: { id: uuid('id'), name: `name || '-' || n` },
  reporter: { id: serial('id'), cluster_id: uuid('cluster_id') },
  contact: { reporter_id: serial('reporter_id') },
  workload: { id: uuid('id'), cluster_id: uuid('cluster_id') },
  fact: { ...OWNED, id: null, reporter_id: serial('reporter_id') },
  lag_series: { ...OWNED, id: serial('id'), reporter_id: serial('reporter_id') },
  lag_sample: { series_id: serial('series_id') },
  timer: OWNED,
  assessment: OWNED,
  status_span: OWNED,
  day_tally: OWNED,
};

/** Copies every cluster in the database, row for row, until there are `times` as many. */
export async function multiplyHistory(times: number): Promise<void> {
  const { sql } = systemDatabase();
  for (const [table, keys] of Object.entries(TABLES)) {
    const all = await sql<{ name: string }>(
      'SELECT column_name AS name FROM information_schema.columns WHERE table_name = $1',
      [table],
    );
    const columns = all.map(({ name }) => name).filter((name) => keys[name] !== null);
    await sql(
      `INSERT INTO ${table} (${columns.map((name) => `"${name}"`).join()})
       SELECT ${columns.map((name) => keys[name] ?? `"${name}"`).join()} FROM ${table}, generate_series(1, $1::int) AS n`,
      [times - 1],
    );
  }
  await sql('VACUUM ANALYZE');
}
