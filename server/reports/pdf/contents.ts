import { SCENARIO_WORDS } from './cells';
import type { Section, Sheet } from './sheet';
import { table } from './table';
import { COLOUR } from './theme';

const ROW = 21;

const TERMS: [word: string, ...meaning: string[]][] = [
  ['Workload', 'A system that stores data, such as a database or a message queue.'],
  [
    'RPO',
    'Recovery point objective. How much recent data a failure would lose, as a length of time: an RPO of 1 h means that the last hour of work is gone.',
  ],
  ['RTO', 'Recovery time objective. How long the workload would be down before it is working again.'],
  [
    'Target',
    'The highest RPO and RTO that are allowed, for a kind of failure. A tier is a named set of targets.',
  ],
  ['Objective', 'The share of time for which a workload must be within its targets.'],
  [
    'Breach',
    'Time in which a failure would have cost more than the target allows. It does not mean that a failure happened, or that anyone broke in.',
  ],
  ['Unknown', 'Time for which there is no sound evidence either way. It is never counted as within target.'],
  ['Kinds of failure', ...Object.values(SCENARIO_WORDS).map(({ title, meaning }) => `${title}: ${meaning}.`)],
];

/** `sections` count their pages from the report's first, which is 0. */
export async function contents(sheet: Sheet, sections: Section[]): Promise<void> {
  const { left, width } = sheet.frame;
  sheet.paragraph({ text: 'Contents', size: 14, bold: true }, 6);
  for (const { title, page } of sections) {
    const top = sheet.y;
    sheet.label({ text: title, size: 9.5 }, left, top + 3.5, width - 40);
    sheet.label(
      { text: String(page + 1), size: 9.5, align: 'right', colour: COLOUR.accent },
      left + width - 40,
      top + 3.5,
      40,
    );
    sheet.draw((pdf) => pdf.goTo(left, top, width, ROW, title));
    sheet.y += ROW;
    sheet.rule();
  }
  sheet.y += 26;
  sheet.paragraph({ text: 'Words used in this report', size: 14, bold: true }, 6);
  await table(
    sheet,
    [
      { title: 'Word', width: 90, cell: ([text]) => ({ text, bold: true, size: 8.5 }) },
      { title: 'Meaning', cell: ([, ...meaning]) => meaning.map((text) => ({ text, size: 8.5 })) },
    ],
    TERMS,
  );
}
