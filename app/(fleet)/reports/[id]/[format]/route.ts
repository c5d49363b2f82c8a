import { z } from 'zod';
import { currentViewer } from '@/server/accounts/viewer';
import { problem, problemFor } from '@/server/api/problems';
import { downloadReport } from '@/server/reports/files';
import { FORMATS } from '@/server/reports/views';

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string; format: string }> },
): Promise<Response> {
  const { id, format: asked } = await params;
  const format = FORMATS.find((known) => known === asked);
  if (!format) return problem(404, 'A report comes as json, csv or pdf.');
  const viewer = await currentViewer();
  if (!viewer) return problem(401, 'Sign in first.');
  if (!z.guid().safeParse(id).success) return problem(404, 'There is no such report.');
  return downloadReport(viewer.db, id, format).catch(problemFor);
}
