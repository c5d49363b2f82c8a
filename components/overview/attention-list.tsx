import { CircleCheck, CircleDashed } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { StatusBadge } from '@/components/status/status-badge';
import { describeRpo, SCENARIO_WORDING } from '@/components/status/wording';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import type { WorkloadRow } from '@/server/fleet/views';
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

function AttentionRow({ row }: { row: WorkloadRow }): ReactNode {
  const cell = row.scenarios[row.worstScenario];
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
          <span className="block text-muted">{cell.explanation}</span>
        </span>
        <span className="flex items-baseline gap-x-2 tabular-nums sm:flex-col sm:items-end sm:text-right">
          <span className="font-medium">{describeRpo(cell)}</span>
          <span className="text-xs text-muted">
            {SCENARIO_WORDING[row.worstScenario].label} RPO
            {cell.targetRpoSeconds !== null && `, target ${formatDuration(cell.targetRpoSeconds)}`}
          </span>
        </span>
      </Link>
    </li>
  );
}
