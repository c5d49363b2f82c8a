import type { ReportDocument } from '../document';
import { formatShare, OUTCOME_WORDS } from '../wording';
import { timeColumns } from './cells';
import { dailyChart } from './charts';
import type { Sheet } from './sheet';
import { table, type Column } from './table';

type Group = ReportDocument['tiers'][number];

function groupColumns(title: string, unnamed: string): Column<Group>[] {
  const count = (
    heading: string,
    width: number,
    field: 'kept' | 'missed' | 'unproven' | 'noTarget',
  ): Column<Group> => ({
    title: heading,
    width,
    align: 'right',
    cell: (group) => group[field].toLocaleString('en'),
  });
  return [
    { title, cell: (group) => ({ text: group.name ?? unnamed, bold: group.name !== null }) },
    count(OUTCOME_WORDS.kept, 32, 'kept'),
    count(OUTCOME_WORDS.missed, 38, 'missed'),
    count(OUTCOME_WORDS.unproven, 50, 'unproven'),
    count(OUTCOME_WORDS['no-target'], 44, 'noTarget'),
    {
      title: 'Attainment',
      width: 54,
      align: 'right',
      cell: (group) => ({ text: formatShare(group.attainment), bold: true }),
    },
    ...timeColumns(61),
  ];
}

export async function attainment(sheet: Sheet, document: ReportDocument): Promise<void> {
  sheet.section(
    'Attainment by day, tier and application',
    'Attainment is the share of time that was within target. Unknown time counts against it. Times are added up over the workloads, so they can be longer than the period.',
    200,
  );
  if (document.summary.attainment === null) {
    sheet.paragraph({ text: 'No workload had a target in this period.' });
  } else {
    sheet.heading('By day');
    dailyChart(sheet, document.days, 130);
  }
  for (const [title, groups] of [
    ['Tier', document.tiers],
    ['Application', document.applications],
  ] as const) {
    if (groups.length === 0) continue;
    sheet.heading(`By ${title.toLowerCase()}`);
    await table(sheet, groupColumns(title, `No ${title.toLowerCase()}`), groups);
  }
}
