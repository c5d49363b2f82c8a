import type { Sql } from '../platform/database';
import { timestamp } from '../platform/timestamp';
import type { Entry } from './fold';
import type { LagLine } from './read-report';

// Of two samples for one moment the one with the higher peak is kept, whichever came first.
const severity = (row: string): string =>
  `(SELECT max(lag) FROM unnest(${row}.points) AS lag), cardinality(${row}.points), ${row}.points`;

export async function storeLag(
  sql: Sql,
  reporterId: number,
  { observedAt, header }: Entry,
  lines: (LagLine & { workloadId: string })[],
): Promise<void> {
  if (lines.length === 0) return;
  await sql(
    `WITH line AS (
       SELECT * FROM jsonb_to_recordset($5) AS line ("workloadId" uuid, key text, points float8[])
     ), known AS (
       SELECT id, workload_id, key FROM lag_series
       WHERE organisation_id = $1 AND reporter_id = $2 AND (workload_id, key) IN (SELECT "workloadId", key FROM line)
     ), added AS (
       INSERT INTO lag_series (organisation_id, reporter_id, workload_id, key)
       SELECT $1, $2, * FROM (SELECT "workloadId", key FROM line EXCEPT SELECT workload_id, key FROM known) AS new
       RETURNING id, workload_id, key
     )
     INSERT INTO lag_sample AS stored (series_id, observed_at, interval_seconds, points)
     SELECT DISTINCT ON (series.id) series.id, $3, $4, line.points
     FROM line JOIN (TABLE known UNION ALL TABLE added) AS series
       ON series.workload_id = line."workloadId" AND series.key = line.key
     ORDER BY series.id, (${severity('line')}) DESC
     ON CONFLICT (series_id, observed_at) DO UPDATE
       SET points = excluded.points, interval_seconds = excluded.interval_seconds
       WHERE (${severity('excluded')}, -excluded.interval_seconds) > (${severity('stored')}, -stored.interval_seconds)`,
    [reporterId, timestamp(observedAt), header.intervalSeconds, JSON.stringify(lines)],
  );
}
