import { covers, SCENARIOS, type Instant, type Scenario } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { timestamp } from '../platform/timestamp';
import { judgeAt, loadFor } from './moment';
import type { LoadedSubject } from './subjects';
import { reassess } from './timers';
import type { WorkloadDetail } from './views';

export async function requireSubject(
  db: OrgDb,
  id: string,
  from: Instant,
  until: Instant,
): Promise<LoadedSubject> {
  const [loaded] = await loadFor(db.sql, [id], from, until);
  if (!loaded) throw new AppError('not-found', 'There is no such workload.', 'id');
  return loaded;
}

/** Judged afresh, so it does not wait for a worker. */
export async function workloadDetail(db: OrgDb, id: string, now: Instant): Promise<WorkloadDetail> {
  const loaded = await requireSubject(db, id, now, Infinity);
  const { assessment, spans } = judgeAt(loaded, now);
  if (!assessment) throw new AppError('not-found', 'This workload is no longer reported.', 'id');
  const { workload, clusterId, subject, book, from, carried } = loaded;

  const [stored, [contact]] = await Promise.all([
    db.sql<{ scenario: Scenario; from: Instant }>(
      `SELECT scenario, valid_from AS "from" FROM status_span
       WHERE organisation_id = $1 AND workload_id = $2 AND valid_from < $3 AND valid_until >= $3`,
      [id, timestamp(from)],
    ),
    db.sql<{ at: Instant | null }>(
      'SELECT min(last_observed_at) AS at FROM reporter WHERE organisation_id = $1 AND cluster_id = $2 AND name = ANY($3)',
      [
        clusterId,
        [
          ...new Set(
            subject.history.facts.filter((fact) => covers(fact, now)).map(({ reporter }) => reporter),
          ),
        ],
      ],
    ),
  ]);
  const since: WorkloadDetail['since'] = {};
  for (const scenario of SCENARIOS) {
    const last = spans[scenario].at(-1);
    const goesOn = last?.from === from && last.standing === carried[scenario];
    since[scenario] = goesOn ? stored.find((span) => span.scenario === scenario)?.from : last?.from;
  }
  const assignment = book.assignments.find((each) => covers(each, now));
  const lastContactAt = contact?.at ?? assessment.vanishedAt;
  return {
    ...workload,
    clusterId,
    assessment,
    since,
    assignedTierId: assignment?.tierId ?? null,
    lastContactAt,
  };
}

/** Accepts that a vanished workload is gone for good. Its history stays. */
export async function retireWorkload(db: OrgDb, id: string, now: Instant): Promise<void> {
  const { assessment } = await workloadDetail(db, id, now);
  if (assessment.vanishedAt === null) {
    throw new AppError(
      'conflict',
      'This workload is still reported. Only one that has vanished can be retired.',
    );
  }
  await db.transaction(async (sql) => {
    await sql(
      'UPDATE workload SET retired_at = retired_at || $3::timestamptz WHERE organisation_id = $1 AND id = $2',
      [id, timestamp(now)],
    );
    await reassess(sql, now, { since: now, workloads: new Map([[id, now]]) });
  });
}
