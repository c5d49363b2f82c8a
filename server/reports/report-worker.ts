import type { Instant } from '../model/vocabulary';
import { forEachOrganisation } from '../platform/organisation-rounds';
import { timestamp } from '../platform/timestamp';
import { isWaiting, makeNextReport } from './report-job';
import { issueScheduled } from './schedules';

export function reportRound(stopping: AbortSignal): Promise<boolean> {
  return forEachOrganisation(
    'reports',
    `SELECT DISTINCT organisation_id AS id FROM report WHERE ${isWaiting('$1')}`,
    [timestamp(Date.now())],
    (db) => makeNextReport(db, Date.now, stopping),
  );
}

export function scheduleRound(now: Instant): Promise<boolean> {
  return forEachOrganisation(
    'report schedules',
    'SELECT DISTINCT organisation_id AS id FROM report_schedule WHERE next_within < $1',
    [timestamp(now)],
    (db) => issueScheduled(db, now),
  );
}
