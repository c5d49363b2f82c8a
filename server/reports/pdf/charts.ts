import type { Counts, ReportDocument } from '../document';
import { formatMoment, OUTCOME_WORDS } from '../wording';
import type { Sheet } from './sheet';
import { COLOUR } from './theme';

type Fill = 'good' | 'bad' | 'doubt' | 'none';
const TINTS: Record<Fill, string> = { good: '#8cc7a6', bad: COLOUR.bad, doubt: '#e6def8', none: COLOUR.line };
const HATCH = 3.5;

/** Light, dark and hatched, so that the three can be told apart without colour. */
function patch(sheet: Sheet, fill: Fill, x: number, y: number, width: number, height: number): void {
  if (width <= 0 || height <= 0) return;
  sheet.draw((pdf) => {
    pdf.rect(x, y, width, height).fill(TINTS[fill]);
    if (fill !== 'doubt') return;
    pdf.save().rect(x, y, width, height).clip();
    for (let step = 0; step < width + height; step += HATCH)
      pdf.moveTo(x, y + step).lineTo(x + width, y + step - width);
    pdf.lineWidth(0.7).stroke(COLOUR.doubt).restore();
  });
}

function legend(sheet: Sheet, entries: [Fill, string][]): void {
  let x = sheet.frame.left;
  for (const [fill, text] of entries) {
    patch(sheet, fill, x, sheet.y + 1.5, 8, 8);
    sheet.label({ text, size: 8 }, x + 12, sheet.y, 200);
    x += sheet.fonts.width(text, false) * 8 + 28;
  }
  sheet.y += 20;
}

/** One bar, divided by how the workloads fared. */
export function outcomeBar(sheet: Sheet, counts: Counts): void {
  const parts: [Fill, string, number][] = [
    ['good', OUTCOME_WORDS.kept, counts.kept],
    ['bad', OUTCOME_WORDS.missed, counts.missed],
    ['doubt', OUTCOME_WORDS.unproven, counts.unproven],
    ['none', OUTCOME_WORDS['no-target'], counts.noTarget],
  ];
  const shown = parts.filter(([, , count]) => count > 0);
  const total = shown.reduce((sum, [, , count]) => sum + count, 0);
  if (total === 0) return;
  const [least, gap] = [2, 1.5];
  const spare = sheet.frame.width + gap - shown.length * (least + gap);
  let x = sheet.frame.left;
  for (const [fill, , count] of shown) {
    const width = least + (spare * count) / total;
    patch(sheet, fill, x, sheet.y, width, 12);
    x += width + gap;
  }
  sheet.y += 17;
  legend(
    sheet,
    parts.map(([fill, word, count]) => [fill, `${word}: ${count.toLocaleString('en')}`]),
  );
}

/** A column for each day, divided by how its time was spent. */
export function dailyChart(sheet: Sheet, days: ReportDocument['days'], height: number): void {
  sheet.keepTogether(height + 50);
  const [top, axis] = [sheet.y + 5, 30];
  const left = sheet.frame.left + axis;
  const width = sheet.frame.width - axis;
  const small = { size: 7, colour: COLOUR.muted };
  for (const percent of [0, 25, 50, 75, 100]) {
    const y = top + height * (1 - percent / 100);
    sheet.draw((pdf) =>
      pdf
        .moveTo(left, y)
        .lineTo(left + width, y)
        .lineWidth(0.5)
        .stroke(COLOUR.line),
    );
    sheet.label({ ...small, text: `${percent}%`, align: 'right' }, sheet.frame.left, y - 5, axis - 5);
  }
  const step = width / days.length;
  const bar = Math.min(step * 0.78, 36);
  for (const [index, day] of days.entries()) {
    const middle = left + (index + 0.5) * step;
    const total = day.metSeconds + day.breachedSeconds + day.unknownSeconds;
    if (total > 0) {
      // A short breach would otherwise be too thin to see.
      const [bad = 0, doubt = 0] = [day.breachedSeconds, day.unknownSeconds].map((seconds) =>
        seconds > 0 ? Math.max((height * seconds) / total, 0.8) : 0,
      );
      patch(sheet, 'bad', middle - bar / 2, top + height - bad, bar, bad);
      patch(sheet, 'doubt', middle - bar / 2, top + height - bad - doubt, bar, doubt);
      patch(sheet, 'good', middle - bar / 2, top, bar, height - bad - doubt);
    }
    if (index % Math.ceil(40 / step) === 0) {
      const text = formatMoment(day.date, 'UTC', 'day').replace(/ \d+$/, '');
      const overhang = Math.max(0, middle + (sheet.fonts.width(text, false) * small.size) / 2 - left - width);
      sheet.label({ ...small, text, align: 'centre' }, middle - overhang - 25, top + height + 3, 50);
    }
  }
  sheet.y = top + height + 19;
  legend(sheet, [
    ['good', 'Within target'],
    ['bad', 'In breach'],
    ['doubt', 'Unknown'],
  ]);
}
