import type { ReportDocument } from '../document';
import type { Sheet } from './sheet';
import { BODY_WIDTH, COLOUR, PAGE } from './theme';

const SMALL = { size: 7.5, colour: COLOUR.muted, maxLines: 1 };
const [HEADER, FOOTER, CORNER] = [32, 802, 150];

/** The running header and footer. */
export function margins(sheet: Sheet, document: ReportDocument, page: number, pages: number): void {
  const [corner, rest] = [PAGE.left + BODY_WIDTH - CORNER, BODY_WIDTH - CORNER - 10];
  const running = page === 1 ? 'Highwater' : `Recovery compliance report · ${document.period.label}`;
  sheet.label(
    { ...SMALL, text: running, ...(page === 1 && { bold: true, colour: COLOUR.accent }) },
    PAGE.left,
    HEADER,
    rest,
  );
  if (document.sample) {
    sheet.label(
      { size: 7.5, text: 'Sample data: simulated figures', bold: true, mark: 'warn', align: 'right' },
      corner,
      HEADER,
      CORNER,
    );
  }
  sheet.rule(COLOUR.edge, HEADER + 16);
  sheet.rule(COLOUR.line, FOOTER - 5);
  const issue = document.revision === null ? 'Preview' : `Revision ${document.revision}`;
  sheet.label(
    { ...SMALL, text: `${issue} · ${document.organisation} · ${document.scope.label}` },
    PAGE.left,
    FOOTER,
    rest,
  );
  sheet.label({ ...SMALL, text: `Page ${page} of ${pages}`, align: 'right' }, corner, FOOTER, CORNER);
}
