import type { ReportDocument } from '../document';
import { formatCount, formatMoment } from '../wording';
import { pathCell, SCENARIO_WORDS } from './cells';
import type { Sheet } from './sheet';
import { aside, table } from './table';

export async function targetChanges(
  sheet: Sheet,
  { targetChanges: rows, timeZone }: ReportDocument,
): Promise<void> {
  sheet.section(
    'Changes to targets',
    'Each moment is judged by the target then in force, so loosening a target does not mend the past.',
    rows.length > 0 ? 90 : 0,
  );
  if (rows.length === 0) sheet.paragraph({ text: 'No target was changed in this period.' });
  await table(
    sheet,
    [
      {
        title: 'When and by whom',
        width: 128,
        cell: (row) => [formatMoment(row.at, timeZone, 'second'), aside(row.author)],
      },
      { title: 'Before', cell: (row) => row.before },
      {
        title: 'After',
        cell: (row) => [
          row.after,
          ...(row.loosened ? [{ text: 'Loosened', mark: 'warn', bold: true } as const] : []),
        ],
      },
      {
        title: 'Applies to',
        cell: (row) => [formatCount(row.workloads.length, 'workload'), ...row.workloads.map(aside)],
      },
    ],
    rows,
  );
}

export async function exceptions(
  sheet: Sheet,
  { exceptions: rows, timeZone }: ReportDocument,
): Promise<void> {
  sheet.section(
    'Exceptions',
    'An exception is a risk that someone has accepted for a time. It changes no figure in this report.',
    rows.length > 0 ? 90 : 0,
  );
  if (rows.length === 0) sheet.paragraph({ text: 'No exception was in force in this period.' });
  const day = (time: string): string => formatMoment(time, timeZone, 'day');
  await table(
    sheet,
    [
      { title: 'Workload', width: 100, cell: (row) => pathCell(row.workload) },
      {
        title: 'Failure',
        width: 58,
        cell: (row) => (row.scenario ? SCENARIO_WORDS[row.scenario].title : 'Any'),
      },
      { title: 'Reason', cell: (row) => row.reason },
      { title: 'Owner', width: 96, cell: (row) => [row.owner, aside(`Recorded by ${row.recordedBy}`)] },
      { title: 'Accepted', width: 59, cell: (row) => day(row.acceptedAt) },
      {
        title: 'Expires',
        width: 59,
        cell: (row) => [
          day(row.expiresAt),
          ...(row.withdrawnAt ? [aside('Withdrawn'), aside(day(row.withdrawnAt))] : []),
        ],
      },
    ],
    rows,
  );
}
