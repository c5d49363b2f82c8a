import type { AlertMessage } from '../alerts/message';
import { enqueue } from '../alerts/outbox';
import { assessOrganisation } from '../fleet/assessment';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { log } from '../platform/logging';
import { settings } from '../platform/settings';
import { timestamp } from '../platform/timestamp';
import { storableJson } from '../platform/validation';
import { buildDocument } from './build-document';
import { renderCsv } from './csv';
import type { ReportDocument } from './document';
import { freezeFile } from './files';
import { requireReport } from './issued';
import { renderPdf } from './pdf';

/** A worker that has died is replaced after this. One that is alive renews it as it goes. */
const LEASE_MS = 60_000;
const MOST_ATTEMPTS = 3;
/** The share of the progress bar that the figures take. The rest is the PDF. */
const FIGURES_SHARE = 0.7;

export const isWaiting = (now: string): string =>
  `state = 'working' AND (leased_until IS NULL OR leased_until <= ${now})`;

function announcementOf(document: ReportDocument, at: Instant): AlertMessage {
  return {
    ...{
      event: 'report',
      alertId: null,
      kind: null,
      severity: 'warning',
      fix: null,
      count: 0,
      workloads: [],
    },
    title: `${document.period.label}, ${document.scope.label}`,
    cause: document.summary.headline,
    since: Date.parse(document.period.from),
    at,
    link: `${settings().publicUrl}/reports/${document.id}`,
  };
}

/** Each file is drawn from the stored JSON, so a job that is resumed can't make files that disagree. */
async function makeFiles(db: OrgDb, id: string, clock: () => Instant, stopping?: AbortSignal): Promise<void> {
  const { from, until, scope, timeZone, author, revision } = await requireReport(db, id);
  let notedAt = clock();
  const note = async (progress: number): Promise<void> => {
    stopping?.throwIfAborted();
    if (clock() - notedAt < 250) return;
    notedAt = clock();
    await db.prisma.report.updateMany({
      where: { id },
      data: { progress, leasedUntil: new Date(notedAt + LEASE_MS) },
    });
  };
  const json = await freezeFile(db, id, 'json', async () => {
    const now = clock();
    await assessOrganisation(db, now);
    const onProgress = (share: number): Promise<void> => note(share * FIGURES_SHARE);
    const built = await buildDocument(
      db,
      { period: { from, until }, scope, timeZone, onProgress },
      { author, now },
    );
    return Buffer.from(`${JSON.stringify({ ...built, id, revision })}\n`);
  });
  const document = JSON.parse(json.content.toString()) as ReportDocument;
  await freezeFile(db, id, 'csv', () => renderCsv(document));
  await freezeFile(db, id, 'pdf', () =>
    renderPdf(document, {
      jsonSha256: json.sha256,
      onProgress: (share) => note(FIGURES_SHARE + share * (1 - FIGURES_SHARE)),
    }),
  );
  const { verdict, headline } = document.summary;
  await db.transaction(async (sql) => {
    const channels = await sql<{ id: string }>(
      `WITH finished AS (
         UPDATE report SET state = 'ready', progress = 1, summary = $3, issued_at = $4
         WHERE organisation_id = $1 AND id = $2 AND state <> 'ready' RETURNING announce_to
       )
       SELECT channel.id FROM finished JOIN channel ON channel.id = ANY(announce_to) AND organisation_id = $1`,
      [id, storableJson({ verdict, headline }), document.issuedAt],
    );
    for (const channel of channels) await enqueue(sql, channel.id, announcementOf(document, clock()));
  });
}

/** Makes the organisation's oldest waiting report, and says whether there was one. */
export async function makeNextReport(
  db: OrgDb,
  clock: () => Instant,
  stopping?: AbortSignal,
): Promise<boolean> {
  const [job] = await db.sql<{ id: string; state: string }>(
    `UPDATE report SET attempts = attempts + 1, leased_until = $3, state = CASE WHEN attempts < $4 THEN state ELSE 'failed' END
     WHERE organisation_id = $1 AND id = (
       SELECT id FROM report WHERE organisation_id = $1 AND ${isWaiting('$2')}
       ORDER BY issued_at LIMIT 1 FOR UPDATE SKIP LOCKED
     ) RETURNING id, state`,
    [timestamp(clock()), timestamp(clock() + LEASE_MS), MOST_ATTEMPTS],
  );
  if (job?.state !== 'working') return job !== undefined;
  try {
    await makeFiles(db, job.id, clock, stopping);
  } catch (error) {
    const stopped = stopping?.aborted ?? false;
    if (!stopped) log.error({ err: error, report: job.id }, 'A report could not be made');
    await db.prisma.report.updateMany({
      where: { id: job.id },
      data: { leasedUntil: null, attempts: { decrement: stopped ? 1 : 0 } },
    });
  }
  return true;
}
