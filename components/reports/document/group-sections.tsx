import type { ReactNode } from 'react';
import type { ReportDocument } from '@/server/reports/document';
import { formatShare, OUTCOME_WORDS } from '@/server/reports/wording';
import type { Column } from '../column-table';
import { TIME_COLUMNS } from './columns';
import { TableSection } from './table-section';

type Group = ReportDocument['tiers'][number];

function GroupSection({ noun, title, groups }: { noun: string; title: string; groups: Group[] }): ReactNode {
  const nameOf = (group: Group): string => group.name ?? `No ${noun}`;
  const columns: Column<Group>[] = [
    { title, holds: 'name', cell: (group) => <span className="font-medium">{nameOf(group)}</span> },
    { title: 'Attainment', cell: (group) => formatShare(group.attainment) },
    { title: OUTCOME_WORDS.kept, cell: (group) => group.kept },
    { title: OUTCOME_WORDS.missed, cell: (group) => group.missed },
    { title: OUTCOME_WORDS.unproven, cell: (group) => group.unproven },
    { title: OUTCOME_WORDS['no-target'], cell: (group) => group.noTarget },
    ...TIME_COLUMNS,
  ];
  return (
    <TableSection
      id={noun}
      label={`Attainment by ${noun}`}
      empty="No workload had a target."
      rows={groups}
      columns={columns}
      searchIn={nameOf}
      pageSize={10}
    />
  );
}

export function GroupSections({ report }: { report: ReportDocument }): ReactNode {
  return (
    <>
      <GroupSection noun="tier" title="Tier" groups={report.tiers} />
      <GroupSection noun="application" title="Application" groups={report.applications} />
    </>
  );
}
