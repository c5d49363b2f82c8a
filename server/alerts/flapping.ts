import type { Instant } from '../model/vocabulary';
import type { Sql } from '../platform/database';
import type { Trouble } from './trouble-store';

/** Longer than an hourly cycle. */
const CALM_MS = 90 * 60_000;

/**
 * When each flapping breach may be called over, by trouble id. One flaps if it has been told of, and so have two
 * before it within six hours. A few in quick succession, as in a drill, are not yet a pattern.
 */
export async function loadCalmTimes(sql: Sql, open: Trouble[]): Promise<Map<number, Instant>> {
  const ids = open.filter(({ details }) => details.kind === 'breached').map(({ id }) => id);
  if (ids.length === 0) return new Map();
  const rows = await sql<{ id: number; breachedUntil: Instant | null }>(
    `SELECT own.id, (
       SELECT max(valid_until) FROM status_span WHERE workload_id = own.workload_id
         AND scenario = own.details ->> 'scenario' AND standing = 'breached' AND isfinite(valid_until)
     ) AS "breachedUntil"
     FROM trouble own JOIN alert ON alert.id = alert_id
     WHERE own.organisation_id = $1 AND own.id = ANY($2::int[]) AND fired_at IS NOT NULL AND (
       SELECT count(*) >= 2 AND min(past.ended_at) < own.opened_at - interval '10 minutes'
       FROM trouble past JOIN alert told ON told.id = past.alert_id AND told.fired_at <= past.ended_at
       WHERE past.workload_id = own.workload_id AND past.ended_at > own.opened_at - interval '6 hours'
         AND past.details ->> 'kind' = 'breached' AND past.details -> 'scenario' = own.details -> 'scenario'
     )`,
    [ids],
  );
  return new Map(rows.map(({ id, breachedUntil }) => [id, (breachedUntil ?? 0) + CALM_MS]));
}
