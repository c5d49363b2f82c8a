import { CircleCheck, CircleDashed } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { keepUnitsTogether } from '@/components/format/duration-text';
import { StatusBadge } from '@/components/status/status-badge';
import { describeRpo, SCENARIO_WORDING } from '@/components/status/wording';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import type { ScenarioCell, WorkloadRow } from '@/server/fleet/views';
import { formatDuration } from '@/server/model/duration';
import type { Status } from '@/server/model/vocabulary';
import { needingAttention } from './verdict';

const SHOWN = 8;

export function AttentionList({
  rows,
  counts,
}: {
  rows: WorkloadRow[];
  counts: Record<Status, number>;
}): ReactNode {
  const shown = rows.slice(0, SHOWN);
  const more = needingAttention(counts) - shown.length;
  return (
    <Card
      title="Needs attention"
      description="Worst first"
      flush
      actions={
        more > 0 && (
          <Link href="/workloads" className="link text-xs">
            {more.toLocaleString('en')} more
          </Link>
        )
      }
    >
      {shown.length > 0 ? (
        <ul className="divide-y">
          {shown.map((row) => (
            <AttentionRow key={row.id} row={row} />
          ))}
        </ul>
      ) : counts.met > 0 ? (
        <EmptyState icon={CircleCheck} title="Nothing needs attention">
          Every workload that has a target is within it.
        </EmptyState>
      ) : (
        <EmptyState icon={CircleDashed} title="Nothing is being judged yet">
          A workload is judged once an agent reports it and it has a target.
        </EmptyState>
      )}
    </Card>
  );
}

/** The RPO, unless only the RTO is over its target. */
function figureAtFault(cell: ScenarioCell): { name: string; value: string; target: number | null } {
  const { rpoSeconds, rtoSeconds, targetRpoSeconds, targetRtoSeconds } = cell;
  const rpoHolds = rpoSeconds !== null && rpoSeconds <= (targetRpoSeconds ?? Infinity);
  return rpoHolds && rtoSeconds !== null && rtoSeconds > (targetRtoSeconds ?? Infinity)
    ? { name: 'RTO', value: formatDuration(rtoSeconds), target: targetRtoSeconds }
    : { name: 'RPO', value: describeRpo(cell), target: targetRpoSeconds };
}

function AttentionRow({ row }: { row: WorkloadRow }): ReactNode {
  const cell = row.scenarios[row.worstScenario];
  const figure = figureAtFault(cell);
  return (
    <li>
      <Link
        href={`/workloads/${row.id}`}
        className="grid gap-x-3 gap-y-1 px-4 py-2.5 -outline-offset-2 hover:bg-subtle/60 sm:grid-cols-[6.5rem_minmax(0,1fr)_11rem]"
      >
        <span>
          <StatusBadge status={row.status} />
        </span>
        <span className="min-w-0">
          <span className="mr-1 font-medium">{row.name}</span>{' '}
          <span className="text-xs text-muted">
            {row.cluster} / {row.namespace}
          </span>
          <span className="block text-muted">{keepUnitsTogether(cell.explanation)}</span>
        </span>
        <span className="flex items-baseline gap-x-2 tabular-nums sm:flex-col sm:items-end sm:text-right">
          <span className="font-medium">{figure.value}</span>
          <span className="text-xs text-muted">
            {SCENARIO_WORDING[row.worstScenario].label} {figure.name}
            {figure.target !== null && `, target ${formatDuration(figure.target)}`}
          </span>
        </span>
      </Link>
    </li>
  );
}
