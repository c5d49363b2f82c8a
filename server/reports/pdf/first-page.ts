import type { Counts, Outcome, ReportDocument } from '../document';
import { formatCount, formatMoment, formatShare, OUTCOME_WORDS } from '../wording';
import { OUTCOME_MARKS } from './cells';
import { dailyChart, outcomeBar } from './charts';
import type { Fonts } from './fonts';
import { riskTable } from './risks';
import { Sheet } from './sheet';
import { heightOf, setText } from './text';
import { BODY_WIDTH, COLOUR, PAGE, type Drawing } from './theme';

const TINTS: Record<Outcome, string> = {
  kept: '#ebf6f0',
  missed: '#fcefee',
  unproven: '#f3effc',
  'no-target': COLOUR.subtle,
};
const FEWEST_RISKS = 3;
const SMALLEST_WITH_ALL_RISKS = 0.86;

function title(sheet: Sheet, document: ReportDocument): void {
  const { organisation, period, scope, timeZone } = document;
  const day = formatMoment(document.issuedAt, timeZone, 'day');
  const issue =
    document.revision === null
      ? `Preview of ${day}, not issued`
      : `Revision ${document.revision}, issued on ${day} by ${document.issuedBy}`;
  sheet.paragraph({ text: 'Recovery compliance report', size: 22, bold: true }, 0);
  sheet.paragraph({ text: `${period.label} · ${organisation}`, size: 12, maxLines: 2 }, 2);
  sheet.paragraph(
    { text: `Scope: ${scope.label} · ${issue}`, size: 8, colour: COLOUR.muted, maxLines: 3 },
    11,
  );
}

function verdict(sheet: Sheet, { summary }: ReportDocument): void {
  const { width } = sheet.frame;
  const mark = OUTCOME_MARKS[summary.verdict];
  const lines = [
    { text: `Verdict: ${OUTCOME_WORDS[summary.verdict]}`, size: 15, bold: true, mark },
    { text: '', size: 2 },
    { text: summary.headline, size: 11, bold: true },
    { text: '', size: 2 },
    { text: summary.change },
  ].flatMap((text) => setText(sheet.fonts, text, width - 28));
  const [top, height] = [sheet.y, heightOf(lines) + 22];
  sheet.draw((pdf) => pdf.roundedRect(0, top, width, height, 4).fill(TINTS[summary.verdict]));
  sheet.place(lines, 14, top + 10);
  sheet.y += height + 10;
}

function figures(sheet: Sheet, { summary }: ReportDocument): void {
  const judged = (counts: Counts): string =>
    `${counts.kept.toLocaleString('en')} of ${(counts.kept + counts.missed + counts.unproven).toLocaleString('en')}`;
  const { previous } = summary;
  const tiles = [
    [judged(summary), 'workloads kept their objective', previous && judged(previous)],
    [
      formatShare(summary.attainment),
      'of the time was within target',
      previous?.attainment != null && formatShare(previous.attainment),
    ],
    [
      summary.breachCount.toLocaleString('en'),
      `${summary.breachCount === 1 ? 'breach' : 'breaches'} of a target`,
      null,
    ],
  ] as const;
  const width = sheet.frame.width / tiles.length;
  const heights = tiles.map(([figure, meaning, before], index) => {
    const lines = [
      { text: figure, size: 19, bold: true },
      { text: meaning, size: 8.5 },
      ...(before ? [{ text: `Previous period: ${before}`, size: 7.5, colour: COLOUR.muted }] : []),
    ].flatMap((text) => setText(sheet.fonts, text, width - 8));
    return sheet.place(lines, width * index, sheet.y);
  });
  sheet.y += Math.max(...heights) + 9;
}

async function compose(
  sheet: Sheet,
  document: ReportDocument,
  riskCount: number,
  chart: boolean,
): Promise<void> {
  title(sheet, document);
  await sheet.pace();
  verdict(sheet, document);
  // Where nothing was judged, "0 breaches" would read as good news.
  if (document.summary.attainment !== null) figures(sheet, document);
  outcomeBar(sheet, document.summary);
  if (chart) {
    sheet.heading('Time within target, by day');
    dailyChart(sheet, document.days, 70);
  }
  if (document.summary.caveats.length > 0) sheet.heading('What the verdict does not cover');
  for (const text of document.summary.caveats) {
    sheet.paragraph({ text, size: 8.5, mark: 'warn', colour: COLOUR.ink }, 2.5);
    await sheet.pace();
  }
  sheet.y += 4;
  sheet.heading('The largest risks, and what fixing them would cost');
  await riskTable(sheet, document, document.risks.items.slice(0, riskCount), 2);
  const more = document.risks.items.length - riskCount;
  const rest = more > 0 ? ` Section 1 lists ${formatCount(more, 'more risk')}.` : '';
  sheet.paragraph({ text: document.risks.cost + rest, size: 8.5 }, 9);
  sheet.paragraph(
    {
      text: 'A workload is a system that stores data. Its targets limit how much recent data a failure may lose (RPO) and how long recovery may take (RTO). Its objective is the share of time for which it must be able to meet them. A breach is time when it could not have: a risk that was run, not a loss that happened.',
      size: 7.5,
      colour: COLOUR.muted,
    },
    0,
  );
}

/** Always one page: it drops the daily chart, shrinks a little, shows fewer risks, then shrinks as it must. */
export async function firstPage(
  fonts: Fonts,
  pace: Sheet['pace'],
  document: ReportDocument,
): Promise<{ drawings: Drawing[]; risksShown: number }> {
  let risksShown = document.risks.items.length;
  let chart = document.summary.attainment !== null;
  let scale = 1;
  for (;;) {
    const sheet = new Sheet(fonts, pace, { left: 0, top: 0, bottom: Infinity, width: BODY_WIDTH / scale });
    await compose(sheet, document, risksShown, chart);
    if (sheet.y * scale <= PAGE.bottom - PAGE.top) {
      const enter: Drawing = (pdf) => pdf.save().translate(PAGE.left, PAGE.top).scale(scale);
      return { drawings: [enter, ...sheet.pages.flat(), (pdf) => pdf.restore()], risksShown };
    }
    if (chart) chart = false;
    else if (scale * 0.97 < SMALLEST_WITH_ALL_RISKS && risksShown > FEWEST_RISKS)
      [risksShown, scale] = [FEWEST_RISKS, 1];
    else scale *= 0.97;
  }
}
