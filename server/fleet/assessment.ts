import { raiseAlerts } from '../alerts/raise';
import { vouchedUntil } from '../model/lag-curve';
import { standingSpans } from '../model/timeline';
import { byScenario, type Instant } from '../model/vocabulary';
import type { OrgDb, Sql } from '../platform/database';
import { timestamp } from '../platform/timestamp';
import { storableJson } from '../platform/validation';
import { judgeAt, safely, SLICE_MS, type Judgement } from './moment';
import { REWORKED_MS } from './retention';
import { rewriteStatusHistory, type Rewrite } from './status-history';
import { loadSubjects, type LoadedSubject, type SubjectWindow } from './subjects';
import { summaryOf } from './summary';
import { GRACE_MS, reassess } from './timers';

const BATCH_SIZE = 100;
/** Later than this is stored as "never". */
const FAR_FUTURE = Date.UTC(9999, 0);

type Judged = LoadedSubject & Judgement;

/** Judges every workload that is due. Sparse history may be repaired in longer slices. */
export async function assessOrganisation(db: OrgDb, now: Instant, sliceMs = SLICE_MS): Promise<void> {
  while (await assessBatch(db, now, sliceMs));
}

/** Judges some of the workloads that are due, and says whether there were any. Workers may run side by side. */
export async function assessBatch(db: OrgDb, now: Instant, sliceMs = SLICE_MS): Promise<boolean> {
  await noticeSilence(db, now);
  return db.transaction(async (sql) => {
    const due = await claimDue(sql, now);
    if (due.length === 0) return false;

    // A long stretch of history is repaired a slice at a time, and the present does not wait for it.
    const behind = due.filter(({ from }) => from < now - sliceMs);
    const resumeAt = await repairSlices(sql, behind, sliceMs);
    const windows = due.map(({ id, from }) => ({ id, from: resumeAt.has(id) ? now : from }));
    const judged = (await loadSubjects(sql, windows, Infinity)).map((loaded) => ({
      ...loaded,
      ...judgeAt(loaded, now),
    }));

    const caughtUp = judged.filter(({ workload }) => !resumeAt.has(workload.id));
    await rewriteStatusHistory(
      sql,
      caughtUp.map((each) => openEnded(each, now)),
    );
    await storeAssessments(sql, judged, now);
    const rechecks = await raiseAlerts(sql, judged, now);
    for (const each of judged)
      each.validUntil = Math.min(each.validUntil, rechecks.get(each.workload.id) ?? Infinity);
    await setTimers(sql, judged, resumeAt, now);
    return true;
  });
}

async function noticeSilence(db: OrgDb, now: Instant): Promise<void> {
  const lapsed = await db.sql<{ id: number }>(
    'SELECT id FROM reporter WHERE organisation_id = $1 AND lapses_at <= $2',
    [timestamp(now)],
  );
  for (const { id } of lapsed) {
    await db.transaction(async (sql) => {
      const [reporter] = await sql<{ clusterId: string; name: string }>(
        `UPDATE reporter SET lapses_at = NULL WHERE organisation_id = $1 AND id = $2 AND lapses_at <= $3
         RETURNING cluster_id AS "clusterId", name`,
        [id, timestamp(now)],
      );
      if (!reporter) return;
      // Everything rests on the agent, so its silence gets no grace.
      const dueAt = reporter.name === 'agent' ? now - GRACE_MS - 1 : now;
      await reassess(sql, dueAt, { clusterId: reporter.clusterId, since: now, others: 'all' });
    });
  }
}

function claimDue(sql: Sql, now: Instant): Promise<SubjectWindow[]> {
  return sql<SubjectWindow>(
    `SELECT workload_id AS id, least($2, CASE WHEN redo_from >= $3 THEN redo_from ELSE greatest(
       redo_from, $5, coalesce((SELECT min(valid_from) FROM fact WHERE workload_id = due.workload_id), $3)
     ) END) AS "from"
     FROM (
       SELECT * FROM timer WHERE organisation_id = $1 AND due_at <= $2 ORDER BY due_at LIMIT $4 FOR UPDATE SKIP LOCKED
     ) AS due`,
    [timestamp(now), timestamp(now - SLICE_MS), BATCH_SIZE, timestamp(now - REWORKED_MS)],
  );
}

/** Returns where each workload's next slice starts. */
async function repairSlices(
  sql: Sql,
  windows: SubjectWindow[],
  sliceMs: number,
): Promise<Map<string, Instant>> {
  const resumeAt = new Map<string, Instant>();
  for (let waiting = windows; waiting.length > 0;) {
    const until = Math.min(...waiting.map(({ from }) => from)) + sliceMs;
    const loaded = await loadSubjects(
      sql,
      waiting.filter(({ from }) => from < until),
      until,
    );
    const rewrites = loaded.map((each): Rewrite => {
      const { workload, from, carried } = each;
      const window = { from, until };
      resumeAt.set(workload.id, until);
      return {
        workloadId: workload.id,
        window,
        spans: safely(each, (subject) => standingSpans(subject, window, carried)),
      };
    });
    await rewriteStatusHistory(sql, rewrites);
    waiting = waiting.filter(({ from }) => from >= until);
  }
  return resumeAt;
}

/** The present standing is taken to last until the next assessment says how it ended. */
function openEnded({ workload, from, spans }: Judged, now: Instant): Rewrite {
  return {
    workloadId: workload.id,
    window: { from, until: Infinity },
    spans: byScenario((scenario) =>
      spans[scenario].map((span) => (span.until > now ? { ...span, until: Infinity } : span)),
    ),
  };
}

async function storeAssessments(sql: Sql, judged: Judged[], now: Instant): Promise<void> {
  const rows = judged.flatMap(({ workload, assessment }) =>
    assessment ? [{ id: workload.id, questions: assessment.questions, summary: summaryOf(assessment) }] : [],
  );
  await sql(
    `WITH gone AS (DELETE FROM assessment WHERE organisation_id = $1 AND workload_id = ANY($4::uuid[]))
     INSERT INTO assessment (organisation_id, workload_id, assessed_at, status, tier, uncovered, questions, summary)
     SELECT $1, id, $2, summary ->> 'status', summary ->> 'tier', (summary -> 'uncovered')::boolean, questions, summary
     FROM jsonb_to_recordset($3) AS row (id uuid, questions jsonb, summary jsonb)
     ON CONFLICT (workload_id) DO UPDATE SET (assessed_at, status, tier, uncovered, questions, summary) =
       (excluded.assessed_at, excluded.status, excluded.tier, excluded.uncovered, excluded.questions, excluded.summary)`,
    [
      timestamp(now),
      storableJson(rows),
      judged.filter(({ assessment }) => !assessment).map(({ workload }) => workload.id),
    ],
  );
}

async function setTimers(
  sql: Sql,
  judged: Judged[],
  resumeAt: Map<string, Instant>,
  now: Instant,
): Promise<void> {
  const dueAt = ({ workload, validUntil }: Judged): string | null => {
    if (resumeAt.has(workload.id)) return timestamp(now);
    return validUntil < FAR_FUTURE ? timestamp(Math.max(Math.ceil(validUntil), now + 1)) : null;
  };
  // A backlog of reports can end a silence before `noticeSilence` has seen it.
  const followsLag = ({ subject, assessment }: Judged): boolean =>
    assessment?.findings.some(({ code }) => code === 'silent') ||
    subject.history.lag.some(({ reports }) => reports.some((report) => vouchedUntil(report) > now));
  await sql(
    `UPDATE timer SET (due_at, redo_from, follows_lag) = (next.due_at, next.redo_from, next.follows_lag)
     FROM unnest($2::uuid[], $3::timestamptz[], $4::timestamptz[], $5::bool[]) AS next (id, due_at, redo_from, follows_lag)
     WHERE organisation_id = $1 AND workload_id = id`,
    [
      judged.map(({ workload }) => workload.id),
      judged.map(dueAt),
      judged.map(({ workload }) => timestamp(resumeAt.get(workload.id) ?? now)),
      judged.map(followsLag),
    ],
  );
}
