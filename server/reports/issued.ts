import type { Edit } from '../fleet/tiers';
import type { Span } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { timestamp } from '../platform/timestamp';
import { periodLabel } from './period';
import { scopeLabel, type Scope } from './scope';
import { FORMATS, type ReportRow, type ReportView } from './views';

export type StoredReport = Omit<ReportRow, 'periodLabel' | 'scopeLabel'> &
  Span & { scope: Scope; timeZone: string };

const MOST_LISTED = 1000;

function storedReports(db: OrgDb, id?: string): Promise<StoredReport[]> {
  return db.sql<StoredReport>(
    `SELECT id, period_from AS "from", period_until AS until, time_zone AS "timeZone", scope, revision, author,
            issued_at AS "issuedAt", state, progress, summary,
            (SELECT count(*) FROM report_sign_off WHERE report_id = r.id) AS "signOffCount", (
              SELECT id FROM report WHERE organisation_id = $1 AND revision > r.revision AND state = 'ready'
                AND (period_from, period_until, scope) = (r.period_from, r.period_until, r.scope)
              ORDER BY revision DESC LIMIT 1
            ) AS "supersededBy"
     FROM report r WHERE organisation_id = $1 AND ($2::uuid IS NULL OR id = $2)
     ORDER BY issued_at DESC, revision DESC LIMIT ${MOST_LISTED}`,
    [id],
  );
}

function rowOf({ from, until, scope, timeZone, ...row }: StoredReport): ReportRow {
  return { ...row, periodLabel: periodLabel({ from, until }, timeZone), scopeLabel: scopeLabel(scope) };
}

export async function listReports(db: OrgDb): Promise<ReportRow[]> {
  return (await storedReports(db)).map(rowOf);
}

export async function requireReport(db: OrgDb, id: string): Promise<StoredReport> {
  const [report] = await storedReports(db, id);
  if (!report) throw new AppError('not-found', 'There is no such report.', 'id');
  return report;
}

export async function requireFinished(db: OrgDb, id: string): Promise<void> {
  if ((await requireReport(db, id)).state !== 'ready')
    throw new AppError('conflict', 'This report is not finished.', 'id');
}

export async function reportView(db: OrgDb, id: string): Promise<ReportView> {
  const row = rowOf(await requireReport(db, id));
  const own = 'WHERE organisation_id = $1 AND report_id = $2';
  return {
    ...row,
    files: await db.sql(
      `SELECT format, sha256, octet_length(content) AS bytes FROM report_file ${own} ORDER BY array_position($3, format)`,
      [id, FORMATS],
    ),
    signOffs: await db.sql(
      `SELECT reviewer, comment, signed_at AS "signedAt" FROM report_sign_off ${own} ORDER BY signed_at`,
      [id],
    ),
    links: await db.sql(
      `SELECT id, author, created_at AS "createdAt", expires_at AS "expiresAt", revoked_at AS "revokedAt"
       FROM report_link ${own} ORDER BY created_at DESC`,
      [id],
    ),
  };
}

/** Kept beside the files, which it does not change. It can't be edited or taken back. */
export async function signOff(db: OrgDb, id: string, comment: string, { author, now }: Edit): Promise<void> {
  await requireFinished(db, id);
  const signed = await db.sql(
    `INSERT INTO report_sign_off (organisation_id, report_id, reviewer, comment, signed_at)
     VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING 1`,
    [id, author, comment, timestamp(now)],
  );
  if (signed.length === 0)
    throw new AppError('conflict', 'You have already signed this revision.', 'comment');
}
