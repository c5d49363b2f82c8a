import { DateTime } from 'luxon';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { sha256 } from '../platform/share-token';
import { requireReport } from './issued';
import type { Format } from './views';

export const MEDIA_TYPES: Record<Format, string> = {
  json: 'application/json',
  csv: 'text/csv; charset=utf-8',
  pdf: 'application/pdf',
};

interface StoredFile {
  content: Buffer;
  sha256: string;
}

export async function storedFile(db: OrgDb, id: string, format: Format): Promise<StoredFile | undefined> {
  const [file] = await db.sql<StoredFile>(
    'SELECT content, sha256 FROM report_file WHERE organisation_id = $1 AND report_id = $2 AND format = $3',
    [id, format],
  );
  return file;
}

/** Makes a file unless it exists. The first to be stored stands for good, and is what this returns. */
export async function freezeFile(
  db: OrgDb,
  id: string,
  format: Format,
  make: () => Promise<Buffer> | Buffer,
): Promise<StoredFile> {
  const existing = await storedFile(db, id, format);
  if (existing) return existing;
  const content = await make();
  const file = { content, sha256: sha256(content) };
  const added = await db.sql(
    `INSERT INTO report_file (organisation_id, report_id, format, sha256, content) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT DO NOTHING RETURNING 1`,
    [id, format, file.sha256, content],
  );
  return added.length > 0 ? file : freezeFile(db, id, format, make);
}

/** 202 until this format is ready. */
export async function downloadReport(db: OrgDb, id: string, format: Format): Promise<Response> {
  const { state, progress, from, revision, timeZone } = await requireReport(db, id);
  const file = await storedFile(db, id, format);
  const headers = { 'Cache-Control': 'private, no-store' };
  if (!file && state === 'failed')
    throw new AppError(
      'conflict',
      "This report could not be made. The server's log has the cause. Issue it again.",
    );
  if (!file)
    return Response.json(
      { id, state, progress },
      { status: 202, headers: { ...headers, 'Retry-After': '1' } },
    );
  const day = DateTime.fromMillis(from, { zone: timeZone }).toFormat('yyyy-MM-dd');
  return new Response(new Uint8Array(file.content), {
    headers: {
      ...headers,
      'Content-Type': MEDIA_TYPES[format],
      'Content-Disposition': `attachment; filename="recovery-report-${day}-r${revision}.${format}"`,
      ETag: `"${file.sha256}"`,
    },
  });
}
