import { setTimeout as sleep } from 'node:timers/promises';
import type { Instant } from '../model/vocabulary';
import { forEachOrganisation } from '../platform/organisation-rounds';
import { timestamp } from '../platform/timestamp';
import { owesTally, tallyBatch, tallyDueAt } from './tallies';

function tallyRound(now: Instant): Promise<boolean> {
  return forEachOrganisation(
    'tallies',
    `SELECT DISTINCT organisation_id AS id FROM timer WHERE ${owesTally('$1', '$2')}`,
    [tallyDueAt(now), now].map(timestamp),
    (db) => tallyBatch(db, now),
  );
}

/** Nothing waits on tallies, so they rest as long as they work. On a busy server, work takes longer. */
export async function catchUpTallies(stopping: AbortSignal): Promise<void> {
  for (let start = Date.now(); !stopping.aborted && (await tallyRound(start)); start = Date.now())
    await sleep(Math.min(Date.now() - start, 1000));
}
