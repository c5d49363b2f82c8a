import type { ReportDocument } from '../document';
import { EVIDENCE_WORDS, formatMoment } from '../wording';
import { NONE } from './cells';
import type { Mark } from './marks';
import type { Sheet } from './sheet';
import { table } from './table';

const EVIDENCE_MARKS: Record<keyof typeof EVIDENCE_WORDS, Mark> = {
  evidenced: 'good',
  partly: 'warn',
  'not-evidenced': 'muted',
};

export async function controls(sheet: Sheet, document: ReportDocument): Promise<void> {
  sheet.section('Evidence for controls', document.disclaimer, 150);
  for (const framework of new Set(document.controls.map((control) => control.framework))) {
    sheet.heading(framework, 110);
    await table(
      sheet,
      [
        { title: 'Control', width: 108, cell: (row) => [{ text: row.id, bold: true }, row.asks] },
        {
          title: 'Evidence',
          width: 82,
          cell: (row) => ({ text: EVIDENCE_WORDS[row.evidence], mark: EVIDENCE_MARKS[row.evidence] }),
        },
        { title: 'What this report shows', width: 128, cell: (row) => row.shows ?? NONE },
        { title: 'What it does not show', cell: (row) => row.lacks ?? NONE },
      ],
      document.controls.filter((control) => control.framework === framework),
    );
  }
}

export async function method(sheet: Sheet, document: ReportDocument): Promise<void> {
  sheet.section('Method', 'How the figures were worked out, and what they rest on.', 220);
  for (const { title, text } of document.method) {
    sheet.heading(title, 55);
    sheet.paragraph({ text }, 3);
    await sheet.pace();
  }
}

export async function provenance(sheet: Sheet, document: ReportDocument, jsonSha256: string): Promise<void> {
  const moment = (time: string): string => formatMoment(time, document.timeZone, 'second');
  sheet.section(
    'Checking this report',
    'This PDF was drawn from the report’s JSON file and nothing else. To check that a copy of that file is unchanged, run sha256sum on it and compare the result with the SHA-256 below.',
    170,
  );
  await table<[string, string]>(
    sheet,
    [
      { title: 'Item', width: 120, cell: ([name]) => ({ text: name, bold: true }) },
      { title: 'Value', cell: ([, value]) => value },
    ],
    [
      ['Organisation', document.organisation],
      ['Scope', document.scope.label],
      ['Period', `From ${moment(document.period.from)} until ${moment(document.period.to)}`],
      ['Time zone', document.timeZone],
      [
        'Report',
        document.id === null ? 'A preview, not issued' : `${document.id}, revision ${document.revision}`,
      ],
      [document.id === null ? 'Made' : 'Issued', `${moment(document.issuedAt)} by ${document.issuedBy}`],
      ['SHA-256 of the JSON', jsonSha256],
    ],
  );
}
