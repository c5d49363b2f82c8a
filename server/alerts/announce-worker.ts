import type { Instant } from '../model/vocabulary';
import { forOrganisation, systemDatabase } from '../platform/database';
import { log } from '../platform/logging';
import { timestamp } from '../platform/timestamp';
import { announceDue } from './announce';

/** Gives each organisation with alerts due one batch, and says whether any had some. */
export async function announceRound(now: Instant): Promise<boolean> {
  const organisations = await systemDatabase().sql<{ id: string }>(
    'SELECT DISTINCT organisation_id AS id FROM alert WHERE due_at <= $1',
    [timestamp(now)],
  );
  let worked = false;
  for (const { id } of organisations) {
    try {
      worked = (await announceDue(forOrganisation(id), now, performance.timeOrigin)) || worked;
    } catch (error) {
      log.error({ err: error, organisation: id }, 'Alerts could not be announced, and will be tried again');
    }
  }
  return worked;
}
