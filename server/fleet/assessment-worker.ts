import type { Instant } from '../model/vocabulary';
import { forOrganisation, systemDatabase } from '../platform/database';
import { log } from '../platform/logging';
import { timestamp } from '../platform/timestamp';
import { assessBatch } from './assessment';

/** Gives each organisation with work due one batch, and says whether any had some. */
export async function assessRound(now: Instant): Promise<boolean> {
  const organisations = await systemDatabase().sql<{ id: string }>(
    `SELECT organisation_id AS id FROM timer WHERE due_at <= $1
     UNION SELECT organisation_id FROM reporter WHERE lapses_at <= $1`,
    [timestamp(now)],
  );
  let worked = false;
  for (const { id } of organisations) {
    try {
      worked = (await assessBatch(forOrganisation(id), now)) || worked;
    } catch (error) {
      // Its workloads turn unknown as they fall overdue. The other organisations must not.
      log.error({ err: error, organisation: id }, 'An assessment failed, and will be tried again');
    }
  }
  return worked;
}
