import type { LagReport, LagSeries } from '../model/facts';
import type { Instant } from '../model/vocabulary';
import type { Sql } from '../platform/database';
import { timestamp } from '../platform/timestamp';

/** A row of lag_sample or lag_rollup: when, the interval in seconds, and the flattened points. */
export type LagRow = [observedAt: Instant, intervalSeconds: number, points: number[]];

export function lagReportOf([observedAt, intervalSeconds, flat]: LagRow): LagReport {
  const points: LagReport['points'] = [];
  for (let index = 0; index < flat.length; index += 2) {
    points.push({ at: observedAt + Math.round((flat[index] ?? 0) * 1000), lagSeconds: flat[index + 1] ?? 0 });
  }
  return { observedAt, intervalSeconds, points };
}

/**
 * SQL for the `LagRow`s of one series that shape its curve between two times, as a JSON array:
 * the two before say whether the copy was keeping up, and the two after settle the end.
 */
export function lagRowsSql(series: string, from: string, until: string): string {
  const rows = `SELECT * FROM (TABLE lag_sample UNION ALL TABLE lag_rollup) AS kept WHERE series_id = ${series}`;
  return `(
    SELECT coalesce(json_agg(
      json_build_array((extract(epoch FROM observed_at) * 1000)::int8, interval_seconds, points) ORDER BY observed_at
    ), '[]') FROM (
      (${rows} AND observed_at < ${from} ORDER BY observed_at DESC LIMIT 2)
      UNION ALL (${rows} AND observed_at BETWEEN ${from} AND ${until})
      UNION ALL (${rows} AND observed_at > ${until} ORDER BY observed_at LIMIT 2)
    ) AS shaping
  )`;
}

export async function loadLag(
  sql: Sql,
  windows: { id: string; from: Instant }[],
  until: Instant,
): Promise<(LagSeries & { workloadId: string })[]> {
  const series = await sql<{ workloadId: string; reporter: string; key: string; rows: LagRow[] }>(
    `SELECT workload_id AS "workloadId", reporter.name AS reporter, key,
            ${lagRowsSql('lag_series.id', 'wanted.since', '$4')} AS rows
     FROM unnest($2::uuid[], $3::timestamptz[]) AS wanted (id, since)
     JOIN lag_series ON workload_id = wanted.id AND lag_series.organisation_id = $1
     JOIN reporter ON reporter.id = reporter_id`,
    [windows.map(({ id }) => id), windows.map(({ from }) => timestamp(from)), timestamp(until)],
  );
  return series.map(({ rows, ...rest }) => ({ ...rest, reports: rows.map(lagReportOf) }));
}
