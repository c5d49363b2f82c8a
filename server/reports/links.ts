import { z } from 'zod';
import type { Edit } from '../fleet/tiers';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { newShareToken, readShareToken } from '../platform/share-token';
import { reportView, requireFinished } from './issued';
import type { SharedReport } from './views';

export const linkDaysSchema = z.int().min(1).max(366, 'A link lasts a year at most.');

export async function shareReport(
  db: OrgDb,
  { id, days }: { id: string; days: number },
  { author, now }: Edit,
): Promise<{ id: string; path: string }> {
  await requireFinished(db, id);
  const { token, hash } = newShareToken(db);
  const times = { createdAt: new Date(now), expiresAt: new Date(now + days * 86_400_000) };
  const link = await db.prisma.reportLink.create({
    data: { organisationId: db.organisationId, reportId: id, hash, author, ...times },
  });
  return { id: link.id, path: `/shared/reports/${token}` };
}

export async function revokeLink(db: OrgDb, id: string, now: Instant): Promise<void> {
  const { count } = await db.prisma.reportLink.updateMany({
    where: { id, revokedAt: null },
    data: { revokedAt: new Date(now) },
  });
  if (count === 0) throw new AppError('not-found', 'There is no such link, or it was revoked.', 'id');
}

/** Null alike for a link that never was, has expired or was revoked. */
export async function openSharedReport(
  token: string,
  now: Instant,
): Promise<{ db: OrgDb; id: string; expiresAt: Instant } | null> {
  const read = readShareToken(token);
  const link = await read?.db.prisma.reportLink.findFirst({
    where: { hash: read.hash, revokedAt: null, expiresAt: { gt: new Date(now) } },
  });
  return read && link ? { db: read.db, id: link.reportId, expiresAt: link.expiresAt.getTime() } : null;
}

export async function sharedReport(token: string, now: Instant): Promise<SharedReport | null> {
  const opened = await openSharedReport(token, now);
  if (!opened) return null;
  const view = await reportView(opened.db, opened.id);
  const { periodLabel, scopeLabel, revision, issuedAt, files, signOffs } = view;
  const superseded = view.supersededBy !== null;
  return {
    periodLabel,
    scopeLabel,
    revision,
    issuedAt,
    files,
    signOffs,
    superseded,
    expiresAt: opened.expiresAt,
  };
}
