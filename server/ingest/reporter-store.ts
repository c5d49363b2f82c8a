import { vouchedUntil } from '../model/lag-curve';
import type { Instant } from '../model/vocabulary';
import type { Sql } from '../platform/database';
import { AppError } from '../platform/errors';
import { timestamp } from '../platform/timestamp';
import type { Entry } from './fold';
import { REPORT_LIMITS, type Envelope } from './report-schema';

export interface Reporter {
  id: number;
  lastObservedAt: Instant | null;
  correctionSeconds: number;
  /** Its silence has been noticed. */
  lapsed: boolean;
}

/** Holds the cluster until the transaction ends, so that its reports are applied one at a time. */
export async function lockReporter(sql: Sql, clusterId: string, name: string): Promise<Reporter> {
  const [cluster] = await sql(
    'SELECT 1 FROM cluster WHERE organisation_id = $1 AND id = $2 FOR NO KEY UPDATE',
    [clusterId],
  );
  if (!cluster) throw new AppError('not-found', 'There is no such cluster.');
  const columns =
    'id, last_observed_at AS "lastObservedAt", skew_seconds AS "correctionSeconds", lapses_at IS NULL AS lapsed';
  const [known] = await sql<Reporter>(
    `SELECT ${columns} FROM reporter WHERE organisation_id = $1 AND cluster_id = $2 AND name = $3 FOR NO KEY UPDATE`,
    [clusterId, name],
  );
  if (known) return known;
  const [added] = await sql<Reporter>(
    `INSERT INTO reporter (organisation_id, cluster_id, name)
     SELECT $1, $2, $3 WHERE (SELECT count(*) FROM reporter WHERE cluster_id = $2) < $4 RETURNING ${columns}`,
    [clusterId, name, REPORT_LIMITS.reportersPerCluster],
  );
  if (added) return added;
  const message = `A cluster has at most ${REPORT_LIMITS.reportersPerCluster} reporters. Give a script the same name each time.`;
  throw new AppError('invalid', message, 'reporter');
}

export async function recordNewest(
  sql: Sql,
  reporterId: number,
  envelope: Envelope,
  entry: Entry,
): Promise<void> {
  await sql(
    `UPDATE reporter SET last_observed_at = $3, lapses_at = $4, interval_seconds = $5, agent_version = $6, sources = $7
     WHERE organisation_id = $1 AND id = $2`,
    [
      reporterId,
      timestamp(entry.observedAt),
      timestamp(vouchedUntil({ observedAt: entry.observedAt, intervalSeconds: envelope.intervalSeconds })),
      envelope.intervalSeconds,
      envelope.agentVersion,
      JSON.stringify(envelope.sources.map(({ name, ok, error }) => ({ name, ok, error }))),
    ],
  );
}

/** Notes the clock correction, and returns whether some workload is in doubt for lack of a report. */
export async function recordOutcome(
  sql: Sql,
  reporterId: number,
  correctionSeconds: number,
  { factsChanged }: { factsChanged: boolean },
): Promise<boolean> {
  const [row] = await sql<{ missing: boolean }>(
    `UPDATE reporter SET skew_seconds = $3, missing_report = CASE WHEN $4 THEN EXISTS (
       SELECT FROM fact WHERE reporter_id = $2 AND key = 'doubt missing-report ' AND valid_until = 'infinity'
     ) ELSE missing_report END
     WHERE organisation_id = $1 AND id = $2 RETURNING missing_report AS missing`,
    [reporterId, correctionSeconds, factsChanged],
  );
  return row?.missing ?? false;
}
