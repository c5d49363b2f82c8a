import { formatDuration } from '../../model/duration';
import type { ReportBreach, ReportDocument } from '../document';
import { formatCount, formatLoss, formatMoment } from '../wording';
import { pathCell, SCENARIO_WORDS } from './cells';
import type { Sheet } from './sheet';
import { aside, table, type Cell } from './table';

const MOST_PRINTED = 2000;

function longest(all: ReportBreach[]): ReportBreach[] {
  const chosen = new Set([...all].sort((a, b) => b.seconds - a.seconds).slice(0, MOST_PRINTED));
  return all.filter((breach) => chosen.has(breach));
}

export async function breaches(sheet: Sheet, document: ReportDocument): Promise<void> {
  const all = document.breaches;
  sheet.section(
    'Breaches',
    'Each is a stretch of time in which a failure would have lost more data, or taken longer to recover from, than the target allows. The peak is the most data that was at risk.',
    all.length > 0 ? 110 : 0,
  );
  if (all.length === 0) sheet.paragraph({ text: 'No breach was seen in this period.' });
  if (all.length > MOST_PRINTED) {
    const text = `Only the ${MOST_PRINTED.toLocaleString('en')} longest are printed here. The JSON form of this report holds all ${formatCount(all.length, 'breach', 'breaches')}, and every figure counts them all.`;
    sheet.paragraph({ text, bold: true });
  }
  const moment = (time: string, note: string | false): Cell => {
    const [day = '', ...clock] = formatMoment(time, document.timeZone, 'second').split(', ');
    return [day, ...clock.map(aside), ...(note ? [{ ...aside(note), bold: true }] : [])];
  };
  await table<ReportBreach>(
    sheet,
    [
      { title: 'Workload', width: 98, cell: (row) => pathCell(row.workload) },
      { title: 'Start', width: 68, cell: (row) => moment(row.from, row.beganEarlier && 'Began earlier') },
      { title: 'End', width: 68, cell: (row) => moment(row.to, row.ongoing && 'Still in breach') },
      { title: 'Length', width: 56, cell: (row) => formatDuration(row.seconds) },
      {
        title: 'Peak',
        width: 56,
        cell: (row) => [
          formatLoss(row.peakSeconds, row.totalLoss),
          aside(SCENARIO_WORDS[row.scenario].title),
        ],
      },
      { title: 'Cause', cell: (row) => row.cause },
    ],
    longest(all),
  );
}
