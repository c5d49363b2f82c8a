import type { WorkloadIdentity } from '../fleet/views';
import type { Instant } from '../model/vocabulary';
import type { Sql } from '../platform/database';
import { timestamp } from '../platform/timestamp';
import type { Severity } from './message';
import type { Symptom } from './troubles';

/** Why it was wrong from the moment that it was first judged this way. */
export type Occasion = 'first-contact' | 'target-edit';

export type Part = Pick<Symptom, 'kind' | 'scenario'>;

export interface TroubleDetails extends Symptom {
  /** Every symptom that it stands for, where it is not just its own. */
  parts?: Part[];
  workload: WorkloadIdentity;
  clusterId: string;
  tier: string | null;
  owner: string | null;
  severity: Severity;
  since: Instant;
  /** The hold-down runs from here. A trouble that replaces a lesser one does not wait again. */
  noticedAt: Instant;
  occasion: Occasion | null;
}

export interface Trouble {
  id: number;
  alertId: string;
  workloadId: string;
  details: TroubleDetails;
  openedAt: Instant;
  endedAt: Instant | null;
  superseded: boolean;
}

export function loadTroubles(sql: Sql, where: string, params: unknown[]): Promise<Trouble[]> {
  return sql<Trouble>(
    `SELECT id, alert_id AS "alertId", workload_id AS "workloadId", details, opened_at AS "openedAt", ended_at AS "endedAt", superseded
     FROM trouble WHERE organisation_id = $1 AND ${where} ORDER BY id`,
    params,
  );
}

/** One transaction at a time changes an organisation's alerts, so that one cause never makes two. */
export async function lockAlerts(sql: Sql): Promise<void> {
  await sql("SELECT pg_advisory_xact_lock(hashtextextended('alerts ' || $1, 0))");
}

/** Has every open alert looked at again, after a change to who should hear of it. */
export async function wakeAlerts(sql: Sql, now: Instant): Promise<void> {
  await lockAlerts(sql);
  await sql(
    'UPDATE alert SET due_at = least(due_at, $2) WHERE organisation_id = $1 AND resolved_at IS NULL',
    [timestamp(now)],
  );
}
