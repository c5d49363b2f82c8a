import type { Instant } from '../model/vocabulary';
import { forEachOrganisation } from '../platform/organisation-rounds';
import { timestamp } from '../platform/timestamp';
import { assessBatch } from './assessment';

/** Gives each organisation with work due one batch, and says whether any had some. */
export function assessRound(now: Instant): Promise<boolean> {
  return forEachOrganisation(
    'assessment',
    `SELECT organisation_id AS id FROM timer WHERE due_at <= $1
     UNION SELECT organisation_id FROM reporter WHERE lapses_at <= $1`,
    [timestamp(now)],
    (db) => assessBatch(db, now),
  );
}
