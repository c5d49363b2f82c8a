import { CLOCK_TOLERANCE_MS, isRestorePoint } from '../model/facts';
import type { Instant, Span } from '../model/vocabulary';
import type { Sql } from '../platform/database';
import { splice, type Interval } from '../platform/splice';
import { timestamp } from '../platform/timestamp';
import { decodeClaim } from './claims';
import { changesBy, type Said, type Step } from './fold';

type StoredFact = Interval & { id: number; workloadId: string };

/**
 * Makes a reporter's facts over `window` what `steps` say. `ids` holds every workload that they
 * may change. Returns the id of each that did change, with the earliest moment that is affected.
 */
export async function rewriteFacts(
  sql: Sql,
  reporterId: number,
  ids: Map<string, string>,
  window: Span,
  steps: Step[],
): Promise<Map<string, Instant>> {
  const changed = new Map<string, Instant>();
  if (ids.size === 0) return changed;
  const stored = await storedFacts(sql, reporterId, [...ids.values()], window);
  const said: Said = new Map();
  for (const [workload, id] of ids) {
    const held = stored.get(id)?.filter((fact) => fact.from < window.from) ?? [];
    if (held.length > 0) said.set(workload, Object.fromEntries(held.map(({ key, value }) => [key, value])));
  }
  const wanted = factsOver(window, said, steps);

  const removed: StoredFact[] = [];
  const resized: StoredFact[] = [];
  const added: (Interval & { workloadId: string; countsFrom: Instant; futureDated: boolean })[] = [];
  for (const [workload, workloadId] of ids) {
    const edits = splice(stored.get(workloadId) ?? [], window, wanted.get(workload) ?? []);
    if (edits.removed.length + edits.resized.length + edits.added.length === 0) continue;
    let earliest = window.from;
    for (const fact of edits.removed) {
      removed.push(fact);
      earliest = Math.min(earliest, datingOf(fact).countsFrom);
    }
    for (const fact of edits.resized) resized.push(fact);
    for (const fact of edits.added) {
      const dating = datingOf(fact);
      added.push({ ...fact, workloadId, ...dating });
      earliest = Math.min(earliest, dating.countsFrom);
    }
    changed.set(workloadId, earliest);
  }
  if (changed.size === 0) return changed;

  await sql(
    `WITH removed AS (DELETE FROM fact WHERE organisation_id = $1 AND id = ANY($3::int8[])),
     resized AS (
       UPDATE fact SET valid_until = change.until FROM unnest($4::int8[], $5::timestamptz[]) AS change (id, until)
       WHERE organisation_id = $1 AND fact.id = change.id
     )
     INSERT INTO fact (organisation_id, reporter_id, workload_id, key, value, valid_from, valid_until, counts_from, future_dated)
     SELECT $1, $2, * FROM unnest(
       $6::uuid[], $7::text[], $8::text[], $9::timestamptz[], $10::timestamptz[], $11::timestamptz[], $12::bool[]
     )`,
    [
      reporterId,
      removed.map((fact) => fact.id),
      resized.map((fact) => fact.id),
      resized.map((fact) => timestamp(fact.until)),
      added.map((fact) => fact.workloadId),
      added.map((fact) => fact.key),
      added.map((fact) => fact.value),
      added.map((fact) => timestamp(fact.from)),
      added.map((fact) => timestamp(fact.until)),
      added.map((fact) => timestamp(fact.countsFrom)),
      added.map((fact) => fact.futureDated),
    ],
  );
  return changed;
}

async function storedFacts(
  sql: Sql,
  reporterId: number,
  ids: string[],
  window: Span,
): Promise<Map<string, StoredFact[]>> {
  const rows = await sql<StoredFact>(
    `SELECT id, workload_id AS "workloadId", key, value, valid_from AS "from", valid_until AS until FROM fact
     WHERE organisation_id = $1 AND reporter_id = $2 AND workload_id = ANY($3::uuid[])
       AND valid_until >= $4 AND valid_from <= $5`,
    [reporterId, ids, timestamp(window.from), timestamp(window.until)],
  );
  const byWorkload = new Map<string, StoredFact[]>(ids.map((id) => [id, []]));
  for (const row of rows) byWorkload.get(row.workloadId)?.push(row);
  return byWorkload;
}

/** Plays the steps over what was said before them, and gives each workload's facts inside the window. */
function factsOver(window: Span, said: Said, steps: Step[]): Map<string, Interval[]> {
  const facts = new Map<string, Interval[]>();
  const since = new Map<string, Instant>();
  const close = (workload: string, until: Instant): void => {
    const from = since.get(workload) ?? window.from;
    since.set(workload, until);
    if (from >= until) return;
    const closed = facts.get(workload) ?? [];
    facts.set(workload, closed);
    for (const [key, value] of Object.entries(said.get(workload) ?? {}))
      closed.push({ key, value, from, until });
  };
  for (const step of steps) {
    for (const [workload, claims] of changesBy(step, said)) {
      close(workload, step.at);
      if (claims) said.set(workload, claims);
      else said.delete(workload);
    }
  }
  for (const workload of said.keys()) close(workload, window.until);
  return facts;
}

function datingOf({ value, from }: Interval): { countsFrom: Instant; futureDated: boolean } {
  const claim = decodeClaim(value);
  const { usableFrom = from, dataTime = from } =
    claim.type === 'copy' && isRestorePoint(claim.copy) ? claim.copy : {};
  return { countsFrom: Math.min(from, usableFrom), futureDated: dataTime > from + CLOCK_TOLERANCE_MS };
}
