import { z } from 'zod';
import type { Edit } from '../fleet/tiers';
import { SCENARIOS, type Instant, type Span } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { storableText } from '../platform/validation';
import type { ReportDocument } from './document';
import type { ExceptionView } from './views';
import { iso } from './workload-row';

const LONGEST_YEARS = 2;

export const exceptionSchema = z.object({
  workloadId: z.guid(),
  scenario: z.enum(SCENARIOS).nullish(),
  owner: storableText(200).trim().min(1, 'Name who accepts the risk.'),
  reason: storableText(2000).trim().min(1, 'Say why the risk is accepted.'),
  expiresAt: z.number(),
});

export async function acceptRisk(
  db: OrgDb,
  { expiresAt, ...input }: z.output<typeof exceptionSchema>,
  { author, now }: Edit,
): Promise<{ id: string }> {
  if (expiresAt <= now || expiresAt > now + LONGEST_YEARS * 366 * 86_400_000) {
    const message = `An exception must expire in the future, and within ${LONGEST_YEARS} years.`;
    throw new AppError('invalid', message, 'expiresAt');
  }
  if (!(await db.prisma.workload.count({ where: { id: input.workloadId } })))
    throw new AppError('not-found', 'There is no such workload.', 'workloadId');
  const times = { acceptedAt: new Date(now), expiresAt: new Date(expiresAt) };
  return db.prisma.riskException.create({
    data: { ...input, ...times, author, organisationId: db.organisationId },
    select: { id: true },
  });
}

/** It stays on record, for the periods in which it stood. */
export async function withdrawException(db: OrgDb, id: string, now: Instant): Promise<void> {
  const { count } = await db.prisma.riskException.updateMany({
    where: { id, withdrawnAt: null },
    data: { withdrawnAt: new Date(now) },
  });
  if (count === 0) throw new AppError('not-found', 'There is no such exception, or it was withdrawn.', 'id');
}

export function listExceptions(db: OrgDb): Promise<ExceptionView[]> {
  return db.sql<ExceptionView>(
    `SELECT e.id, workload_id AS "workloadId", concat_ws('/', c.name, nullif(namespace, ''), w.name) AS workload,
            scenario, owner, reason, author AS "recordedBy", accepted_at AS "acceptedAt", expires_at AS "expiresAt",
            withdrawn_at AS "withdrawnAt"
     FROM risk_exception e JOIN workload w ON w.id = workload_id JOIN cluster c ON c.id = cluster_id
     WHERE e.organisation_id = $1 ORDER BY accepted_at DESC, e.id`,
  );
}

/** Those that stood at some time in the period or since. Each carries its date, so a late one shows as late. */
export async function exceptionsFor(
  db: OrgDb,
  ids: Set<string>,
  period: Span,
): Promise<ReportDocument['exceptions']> {
  return (await listExceptions(db))
    .filter(
      (each) =>
        ids.has(each.workloadId) && Math.min(each.expiresAt, each.withdrawnAt ?? Infinity) > period.from,
    )
    .map(({ id, acceptedAt, expiresAt, withdrawnAt, ...rest }) => ({
      ...rest,
      acceptedAt: iso(acceptedAt),
      expiresAt: iso(expiresAt),
      withdrawnAt: withdrawnAt === null ? null : iso(withdrawnAt),
    }));
}
