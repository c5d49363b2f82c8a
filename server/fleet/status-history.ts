import type { Standing } from '../model/results';
import { worstSpans, type StandingSpan } from '../model/timeline';
import type { Scenario, Span } from '../model/vocabulary';
import type { Sql } from '../platform/database';
import { splice, type Interval } from '../platform/splice';
import { timestamp } from '../platform/timestamp';
import { groupByWorkload } from './subjects';

/** The scenario under which a workload's worst standing is kept. */
export const OVERALL = 'overall';

export interface Rewrite {
  workloadId: string;
  window: Span;
  spans: Record<Scenario, StandingSpan[]>;
}

type Row = Interval & { workloadId: string };

/** Replaces each workload's status history inside its window. An unchanged span costs no write. */
export async function rewriteStatusHistory(sql: Sql, rewrites: Rewrite[]): Promise<void> {
  if (rewrites.length === 0) return;
  const stored = groupByWorkload(
    await sql<Row>(
      `SELECT workload_id AS "workloadId", scenario AS key, standing AS value, valid_from AS "from", valid_until AS until
       FROM unnest($2::uuid[], $3::timestamptz[], $4::timestamptz[]) AS wanted (id, since, till)
       JOIN status_span ON workload_id = id AND organisation_id = $1 AND valid_until >= since AND valid_from <= till`,
      [
        rewrites.map(({ workloadId }) => workloadId),
        rewrites.map(({ window }) => timestamp(window.from)),
        rewrites.map(({ window }) => timestamp(window.until)),
      ],
    ),
  );
  const edits = rewrites.map(({ workloadId, window, spans }) => {
    const lists = Object.entries({ ...spans, [OVERALL]: worstSpans(Object.values(spans)) });
    const wanted = lists.flatMap(([key, list]) =>
      list.map(({ from, until, standing }): Row & { value: Standing } => ({
        workloadId,
        key,
        value: standing,
        from,
        until,
      })),
    );
    return splice(stored.get(workloadId) ?? [], window, wanted);
  });
  const keysOf = (rows: Row[]): unknown[] => [
    rows.map(({ workloadId }) => workloadId),
    rows.map(({ key }) => key),
    rows.map(({ from }) => timestamp(from)),
  ];

  const removed = edits.flatMap((edit) => edit.removed);
  if (removed.length > 0) {
    await sql(
      `DELETE FROM status_span WHERE organisation_id = $1
         AND (workload_id, scenario, valid_from) IN (SELECT * FROM unnest($2::uuid[], $3::text[], $4::timestamptz[]))`,
      keysOf(removed),
    );
  }
  const written = edits.flatMap((edit) => [...edit.resized, ...edit.added]);
  if (written.length > 0) {
    await sql(
      `INSERT INTO status_span (organisation_id, workload_id, scenario, valid_from, valid_until, standing)
       SELECT $1, * FROM unnest($2::uuid[], $3::text[], $4::timestamptz[], $5::timestamptz[], $6::text[])
       ON CONFLICT (workload_id, scenario, valid_from) DO UPDATE SET valid_until = excluded.valid_until`,
      [...keysOf(written), written.map(({ until }) => timestamp(until)), written.map(({ value }) => value)],
    );
  }
}
