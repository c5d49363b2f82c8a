import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { storable, storableText } from '../platform/validation';
import { compareRuns } from './compare';
import { contextSchema, importSchema } from './context';
import { experimentsOf } from './experiments';
import { requireWorkload } from './import-runs';
import { TOOLS, type Measurement } from './measurement';
import { regressionsOf } from './regressions';
import type { Run } from './run';
import { scalingOf } from './scaling';
import { stallsOf } from './stalls';
import type { Comparison, Experiment, RunDetail, RunPage, RunRow, Scaling } from './views';

/** Experiments, sweeps and regressions are found among this many of the latest runs. */
const RECENT_RUNS = 2000;
const SHOWN_EXPERIMENTS = 20;
const SHOWN_CHARACTERS = 100_000;

export const runQuerySchema = z.object({
  tool: z.enum(TOOLS).optional(),
  workloadId: z.guid().optional(),
  search: storableText(200).optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.guid().optional(),
});

export const runIdsSchema = z.array(z.guid()).min(1).max(200);
export const comparisonQuerySchema = z.object({
  baseline: runIdsSchema,
  variant: runIdsSchema,
  compared: storableText(100).optional(),
});
export const runChangeSchema = z.object({
  label: importSchema.shape.label.nullable(),
  experiment: importSchema.shape.experiment.nullable(),
  baseline: z.boolean().optional(),
  workloadId: z.guid().nullish(),
  context: contextSchema.optional(),
});

/** Newest first. The condition's parameters start at $2. */
export function loadRuns(
  db: OrgDb,
  where: string,
  params: unknown[] = [],
  limit = RECENT_RUNS,
): Promise<Run[]> {
  return db.sql<Run>(
    `SELECT r.id, tool, label, experiment, round, baseline, ran_at AS "ranAt", incomplete, metrics, settings, context,
            c.name AS cluster, CASE WHEN w.id IS NOT NULL THEN json_build_object('id', w.id, 'name', w.name) END AS workload
     FROM benchmark_run r LEFT JOIN cluster c ON c.id = r.cluster_id LEFT JOIN workload w ON w.id = r.workload_id
     WHERE r.organisation_id = $1 AND ${where} ORDER BY ran_at DESC, r.id DESC LIMIT ${limit}`,
    params,
  );
}

async function runsById(db: OrgDb, ids: string[]): Promise<Run[]> {
  const runs = await loadRuns(db, 'r.id = ANY($2::uuid[])', [ids]);
  return ids.map((id) => runs.find((run) => run.id === id.toLowerCase()) ?? noSuchRun());
}

function noSuchRun(): never {
  throw new AppError('not-found', 'There is no such benchmark run.', 'id');
}

async function rowsOf(db: OrgDb, runs: Run[]): Promise<RunRow[]> {
  const classes = runs.flatMap(({ context }) => context.storageClass ?? []);
  const others =
    classes.length > 0 ? await loadRuns(db, "context ->> 'storageClass' = ANY($2)", [classes]) : [];
  return runs.map((run) => {
    const { settings, baseline, ...row } = run;
    return { ...row, regressions: regressionsOf(run, others) };
  });
}

export async function runRows(db: OrgDb, ids: string[]): Promise<RunRow[]> {
  return rowsOf(db, await runsById(db, ids));
}

export async function listRuns(
  db: OrgDb,
  { tool, workloadId, search, limit, cursor }: z.output<typeof runQuerySchema>,
): Promise<RunPage> {
  const matching = `($2::text IS NULL OR tool = $2) AND ($3::uuid IS NULL OR r.workload_id = $3)
    AND strpos(lower(concat_ws(' ', tool, label, experiment, context ->> 'storageClass')), lower($4)) > 0`;
  const filters = [tool, workloadId, search?.trim() ?? ''];
  const after =
    '(ran_at, r.id) < (SELECT ran_at, id FROM benchmark_run WHERE organisation_id = $1 AND id = $5)';
  const runs = await loadRuns(
    db,
    `${matching} AND ($5::uuid IS NULL OR ${after})`,
    [...filters, cursor],
    limit + 1,
  );
  const [count] = await db.sql<{ total: number }>(
    `SELECT count(*) AS total FROM benchmark_run r WHERE organisation_id = $1 AND ${matching}`,
    filters,
  );
  const nextCursor = runs.length > limit ? (runs[limit - 1]?.id ?? null) : null;
  return { items: await rowsOf(db, runs.slice(0, limit)), total: count?.total ?? 0, nextCursor };
}

export async function rawOutput(db: OrgDb, id: string): Promise<string> {
  const { output } =
    (await db.prisma.benchmarkRun.findFirst({ where: { id }, select: { output: true } })) ?? noSuchRun();
  return gunzipSync(output.gzipped).toString();
}

export async function runDetail(db: OrgDb, id: string): Promise<RunDetail> {
  const [row = noSuchRun()] = await runRows(db, [id]);
  const [stored = noSuchRun()] = await db.sql<{
    settings: Measurement['settings'];
    details: Pick<Measurement, 'version' | 'jobs' | 'progress' | 'statements'>;
  }>('SELECT settings, details FROM benchmark_run WHERE organisation_id = $1 AND id = $2', [id]);
  const text = await rawOutput(db, id);
  return {
    ...row,
    ...stored.details,
    settings: stored.settings,
    stalls: stallsOf(stored.details.progress),
    output: storable(text, SHOWN_CHARACTERS),
    outputBytes: Buffer.byteLength(text),
  };
}

export async function updateRun(
  db: OrgDb,
  id: string,
  data: z.output<typeof runChangeSchema>,
): Promise<void> {
  await requireWorkload(db, data.workloadId);
  const { count } = await db.prisma.benchmarkRun.updateMany({ where: { id }, data });
  if (count === 0) noSuchRun();
  // A name that is used again takes the baseline that was chosen last.
  if (data.baseline)
    await db.sql(
      `UPDATE benchmark_run other SET baseline = false FROM benchmark_run chosen
       WHERE other.organisation_id = $1 AND chosen.organisation_id = $1 AND chosen.id = $2 AND other.id <> $2
         AND other.experiment = chosen.experiment AND (other.label = chosen.label) IS NOT TRUE`,
      [id],
    );
}

/** An agent's output leaves its key behind, so that pushing it again does not bring it back. */
export async function removeRuns(db: OrgDb, ids: string[]): Promise<void> {
  await runsById(db, ids);
  await db.transaction(async (sql) => {
    await sql('DELETE FROM benchmark_run WHERE organisation_id = $1 AND id = ANY($2::uuid[])', [ids]);
    const unused =
      'organisation_id = $1 AND NOT EXISTS (SELECT FROM benchmark_run WHERE output_id = benchmark_output.id)';
    await sql(`DELETE FROM benchmark_output WHERE push_key IS NULL AND ${unused}`);
    await sql(`UPDATE benchmark_output SET gzipped = '', bytes = 0 WHERE bytes > 0 AND ${unused}`);
  });
}

export async function comparison(
  db: OrgDb,
  { baseline, variant, compared }: z.output<typeof comparisonQuerySchema>,
): Promise<Comparison> {
  return compareRuns(await runsById(db, baseline), await runsById(db, variant), compared);
}

export async function listExperiments(db: OrgDb): Promise<Experiment[]> {
  return experimentsOf(await loadRuns(db, 'experiment IS NOT NULL')).slice(0, SHOWN_EXPERIMENTS);
}

export async function listScaling(db: OrgDb): Promise<Scaling[]> {
  return scalingOf(await loadRuns(db, "context ? 'workloads'"));
}
