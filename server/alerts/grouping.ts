import { randomUUID } from 'node:crypto';
import type { Instant } from '../model/vocabulary';
import type { Sql } from '../platform/database';
import { timestamp } from '../platform/timestamp';
import type { TroubleDetails } from './trouble-store';

/** So many troubles with one suspect within the window are a storm, and later ones join it. */
const STORM_TROUBLES = 3;
const STORM_WINDOW_MS = 3600_000;

export function causeKeyOf({ occasion, kind, clusterId, suspect }: TroubleDetails): string {
  if (occasion) return occasion === 'first-contact' ? `${occasion} ${clusterId}` : occasion;
  return `${kind} ${clusterId} ${suspect}`;
}

/**
 * The alert that new troubles with this key belong to. One that has already gone out takes them
 * only where the cause is certainly or very likely the same, or else a new trouble would pass unheard.
 */
export async function alertFor(sql: Sql, details: TroubleDetails, now: Instant): Promise<string> {
  const key = causeKeyOf(details);
  const [open] = await sql<{ id: string; fired: boolean; recent: number }>(
    `SELECT id, fired_at IS NOT NULL AS fired, (
       SELECT count(*) FROM alert other JOIN trouble ON alert_id = other.id
       WHERE other.organisation_id = $1 AND other.key = $2 AND other.resolved_at IS NULL AND ended_at IS NULL AND trouble.opened_at > $3
     ) AS recent
     FROM alert WHERE organisation_id = $1 AND key = $2 AND resolved_at IS NULL
       AND EXISTS (SELECT FROM trouble WHERE alert_id = alert.id AND ended_at IS NULL)
     ORDER BY opened_at DESC LIMIT 1`,
    [key, timestamp(now - STORM_WINDOW_MS)],
  );
  const sameCause = !details.occasion && (details.kind === 'silent' || (open?.recent ?? 0) >= STORM_TROUBLES);
  if (open && (!open.fired || sameCause)) return open.id;
  const id = randomUUID();
  await sql('INSERT INTO alert (organisation_id, id, key, opened_at) VALUES ($1, $2, $3, $4)', [
    id,
    key,
    timestamp(now),
  ]);
  return id;
}
