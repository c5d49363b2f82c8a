import type { Instant, Span } from '../model/vocabulary';
import { systemDatabase, type Sql } from '../platform/database';
import { dayPartitions, dropPartition } from '../platform/partitions';
import { timestamp } from '../platform/timestamp';
import { lagReportOf, lagRowsSql, type LagRow } from './lag-history';
import { rollUp } from './lag-rollup';
import { HISTORY_DAYS, RAW_DAYS } from './retention';

const DAY_MS = 86_400_000;
const SERIES_AT_ONCE = 50;

/** Rolls up and expires what is old. Status history is kept for good. */
export async function tidy(now: Instant): Promise<void> {
  const rawFrom = now - RAW_DAYS * DAY_MS;
  for (const partition of await dayPartitions('lag_sample')) {
    if (partition.until <= rawFrom) await dropPartition(partition, (sql) => rollUpDay(sql, partition));
  }
  const { sql } = systemDatabase();
  // The last old report stays, because the next one's sequence number is checked against it.
  await sql(
    `DELETE FROM journal_entry USING reporter WHERE reporter_id = reporter.id AND observed_at < (
       SELECT max(observed_at) FROM journal_entry WHERE reporter_id = reporter.id AND observed_at < $1
     )`,
    [timestamp(rawFrom)],
  );
  const keptFrom = [timestamp(now - HISTORY_DAYS * DAY_MS)];
  // A workload that vanished keeps its last facts until someone retires it.
  await sql(
    `DELETE FROM fact WHERE valid_until < $1
       AND NOT EXISTS (SELECT FROM assessment WHERE workload_id = fact.workload_id AND summary @> '{"vanished": true}')`,
    keptFrom,
  );
  await sql('DELETE FROM recorded_backup WHERE valid_until < $1', keptFrom);
  await sql('DELETE FROM contact WHERE valid_until < $1', keptFrom);
  await sql(
    'DELETE FROM lag_rollup WHERE observed_at < $1 OR NOT EXISTS (SELECT FROM lag_series WHERE id = series_id)',
    keptFrom,
  );
}

async function rollUpDay(sql: Sql, day: Span): Promise<void> {
  const bounds = [timestamp(day.from), timestamp(day.until)];
  const ids = await sql<{ id: number }>(
    'SELECT DISTINCT series_id AS id FROM lag_sample WHERE observed_at >= $1 AND observed_at < $2',
    bounds,
  );
  for (let start = 0; start < ids.length; start += SERIES_AT_ONCE) {
    const series = await sql<{ id: number; rows: LagRow[]; starts: Instant[]; ends: Instant[] }>(
      `SELECT id, ${lagRowsSql('lag_series.id', '$1', '$2')} AS rows, starts, ends
       FROM lag_series, LATERAL (
         SELECT coalesce(array_agg(valid_from), '{}') AS starts, coalesce(array_agg(valid_until), '{}') AS ends FROM contact
         WHERE reporter_id = lag_series.reporter_id AND valid_until >= $1 AND valid_from <= $2::timestamptz + interval '3 days'
       ) AS contacts WHERE id = ANY($3::int[])`,
      [...bounds, ids.slice(start, start + SERIES_AT_ONCE).map(({ id }) => id)],
    );
    const rolled = series.flatMap(({ id, rows, starts, ends }) => {
      const contacts = starts.map((from, index) => ({
        from,
        until: ends[index] ?? from,
        reporter: '',
        failures: [],
      }));
      const row = rollUp(rows.map(lagReportOf), contacts, day);
      return row ? [{ id, at: timestamp(row[0]), seconds: row[1], points: row[2] }] : [];
    });
    await sql(
      `INSERT INTO lag_rollup (series_id, observed_at, interval_seconds, points)
       SELECT * FROM jsonb_to_recordset($1) AS row (id int, at timestamptz, seconds float8, points float8[])
       ON CONFLICT (series_id, observed_at) DO UPDATE SET points = excluded.points`,
      [JSON.stringify(rolled)],
    );
  }
}
