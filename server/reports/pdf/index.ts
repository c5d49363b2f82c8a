import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import type { ReportDocument } from '../document';

export async function renderPdf(
  document: ReportDocument,
  options: { jsonSha256: string; onProgress?: (share: number) => Promise<void> },
): Promise<Buffer> {
  const pdf = new PDFDocument({ size: 'A4', info: { CreationDate: new Date(document.issuedAt) } });
  pdf.text(document.summary.headline).text(options.jsonSha256).end();
  await options.onProgress?.(1);
  return buffer(pdf);
}
