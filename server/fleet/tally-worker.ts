import type { Instant } from '../model/vocabulary';
import { forEachOrganisation } from '../platform/organisation-rounds';
import { timestamp } from '../platform/timestamp';
import { owesTally, tallyBatch, tallyDueAt } from './tallies';

export function tallyRound(now: Instant): Promise<boolean> {
  return forEachOrganisation(
    'tallies',
    `SELECT DISTINCT organisation_id AS id FROM timer WHERE ${owesTally('$1', '$2')}`,
    [tallyDueAt(now), now].map(timestamp),
    (db) => tallyBatch(db, now),
  );
}
