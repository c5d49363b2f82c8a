import { problem, problemFor } from '@/server/api/problems';
import { downloadReport } from '@/server/reports/files';
import { openSharedReport } from '@/server/reports/links';
import { FORMATS } from '@/server/reports/views';

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ token: string; format: string }> },
): Promise<Response> {
  const { token, format: asked } = await params;
  const format = FORMATS.find((known) => known === asked);
  if (!format) return problem(404, 'A report comes as json, csv or pdf.');
  const opened = await openSharedReport(token, Date.now());
  const response = opened
    ? await downloadReport(opened.db, opened.id, format).catch(problemFor)
    : problem(404, 'This link leads to no report. It may have expired, or been revoked.');
  // A cached copy would outlive the link's revocation.
  response.headers.set('Cache-Control', 'no-store');
  response.headers.set('X-Robots-Tag', 'noindex');
  return response;
}
