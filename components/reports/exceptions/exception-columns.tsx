import { SCENARIO_WORDING } from '@/components/status/wording';
import type { Instant } from '@/server/model/vocabulary';
import type { ReportDocument } from '@/server/reports/document';
import { formatMoment } from '@/server/reports/wording';
import type { Column } from '../column-table';
import { Noted } from '../marks';

type Listed = ReportDocument['exceptions'][number];
type Times = Pick<Listed, 'acceptedAt' | 'expiresAt' | 'withdrawnAt'>;
/** A report writes its times as text, and the API as instants. */
type Exception = Omit<Listed, keyof Times> & { [Key in keyof Times]: Times[Key] | Instant };

export function exceptionColumns(timeZone: string): Column<Exception>[] {
  const moment = (time: string | Instant): string => formatMoment(time, timeZone, 'second');
  return [
    {
      title: 'Workload',
      holds: 'name',
      cell: ({ workload, scenario }) => (
        <Noted note={scenario ? SCENARIO_WORDING[scenario].title : 'Every scenario'}>{workload}</Noted>
      ),
    },
    { title: 'Owner', holds: 'name', cell: ({ owner }) => owner },
    { title: 'Reason', holds: 'prose', cell: ({ reason }) => reason },
    {
      title: 'Recorded',
      holds: 'name',
      cell: ({ acceptedAt, recordedBy }) => <Noted note={recordedBy}>{moment(acceptedAt)}</Noted>,
    },
    {
      title: 'Expires',
      cell: ({ expiresAt, withdrawnAt }) => (
        <Noted note={withdrawnAt !== null && `withdrawn ${moment(withdrawnAt)}`}>{moment(expiresAt)}</Noted>
      ),
    },
  ];
}
