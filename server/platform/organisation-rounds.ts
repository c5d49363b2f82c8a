import { forOrganisation, systemDatabase, type OrgDb } from './database';
import { log } from './logging';

/**
 * Gives one turn to each organisation whose `id` the query returns, and says whether any found work.
 * One that fails holds up no other.
 */
export async function forEachOrganisation(
  job: string,
  query: string,
  params: unknown[],
  turn: (db: OrgDb) => Promise<boolean | void>,
): Promise<boolean> {
  let worked = false;
  for (const { id } of await systemDatabase().sql<{ id: string }>(query, params)) {
    try {
      if (await turn(forOrganisation(id))) worked = true;
    } catch (error) {
      log.error({ err: error, job, organisation: id }, 'A background job failed, and will be tried again');
    }
  }
  return worked;
}
