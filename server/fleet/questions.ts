import { z } from 'zod';
import { QUESTION_FORMS } from '../model/answers';
import type { QuestionKind } from '../model/facts';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { timestamp } from '../platform/timestamp';
import { storableText } from '../platform/validation';
import type { Edit } from './tiers';
import { reassess } from './timers';
import type { OpenQuestion } from './views';

export const answerSchema = z.object({
  clusterId: z.guid(),
  kind: z.enum(Object.keys(QUESTION_FORMS) as QuestionKind[]),
  subject: storableText(253).min(1),
  /** Null takes the answer back. */
  value: storableText(253).trim().min(1, 'Enter an answer.').nullable(),
});

/** Open questions by how many workloads each would settle, and then the answered ones. */
export async function listQuestions(db: OrgDb): Promise<OpenQuestion[]> {
  const rows = await db.sql<Omit<OpenQuestion, 'prompt' | 'choices'>>(
    `SELECT cluster_id AS "clusterId", cluster.name AS cluster, kind, subject, value AS answer,
            CASE WHEN value IS NULL THEN workloads ELSE 0 END AS workloads
     FROM (
       SELECT cluster_id, asked.kind, subject, count(*) AS workloads
       FROM assessment JOIN workload ON id = workload_id, jsonb_to_recordset(questions) AS asked (kind text, subject text)
       WHERE assessment.organisation_id = $1 GROUP BY 1, 2, 3
     ) AS open
     FULL JOIN (SELECT * FROM answer WHERE organisation_id = $1) AS answered USING (cluster_id, kind, subject)
     JOIN cluster ON cluster.id = cluster_id
     ORDER BY 6 DESC, cluster.name, kind, subject`,
  );
  return rows.map((row) => {
    const { prompt, choices } = QUESTION_FORMS[row.kind];
    return { ...row, prompt: prompt(row.subject), choices };
  });
}

/** An answer is a fact that was true all along, so the cluster's history is worked out again. */
export async function answerQuestion(
  db: OrgDb,
  input: z.output<typeof answerSchema>,
  { author, now }: Edit,
): Promise<void> {
  const { clusterId, kind, subject, value } = input;
  const allowed = QUESTION_FORMS[kind].choices?.map((choice) => choice.value);
  if (value !== null && allowed && !allowed.includes(value)) {
    throw new AppError('invalid', `The answer must be one of: ${allowed.join(', ')}.`, 'value');
  }
  if (value === '*') throw new AppError('invalid', 'Give the name of one place.', 'value');
  if (!(await db.prisma.cluster.count({ where: { id: clusterId } }))) {
    throw new AppError('not-found', 'There is no such cluster.', 'clusterId');
  }
  await db.transaction(async (sql) => {
    const key = [clusterId, kind, subject];
    await (value === null
      ? sql(
          'DELETE FROM answer WHERE organisation_id = $1 AND (cluster_id, kind, subject) = ($2, $3, $4)',
          key,
        )
      : sql(
          `INSERT INTO answer (organisation_id, cluster_id, kind, subject, value, author, answered_at)
           VALUES ($1, $2, $3, $4, $5, $6, $7)
           ON CONFLICT (cluster_id, kind, subject) DO UPDATE SET (value, author, answered_at) = ($5, $6, $7)`,
          [...key, value, author, timestamp(now)],
        ));
    await reassess(sql, now, { clusterId, since: 0, others: 'all' });
  });
}
