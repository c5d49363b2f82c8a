import type { ColumnDef, RowData, Table } from '@tanstack/react-table';
import { ArrowDown, ArrowUp, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Sparkline } from '@/components/charts/sparkline';
import { StatusBadge } from '@/components/status/status-badge';
import { SCENARIO_WORDING } from '@/components/status/wording';
import { Badge } from '@/components/ui/badge';
import { Checkbox } from '@/components/ui/field';
import type { Sparkline as SparklineData, WorkloadRow } from '@/server/fleet/views';
import { SCENARIOS } from '@/server/model/vocabulary';
import { MatrixCell } from './matrix-cell';
import type { FilterControls, WorkloadFilters } from './use-workload-filters';

/* eslint-disable @typescript-eslint/no-unused-vars, @typescript-eslint/no-empty-object-type -- merging needs the library's own signatures */
declare module '@tanstack/react-table' {
  interface TableMeta<TData extends RowData> extends FilterControls {}
  interface ColumnMeta<TData extends RowData, TValue> {
    className: string;
  }
}
/* eslint-enable */

export type MatrixRow = WorkloadRow & { sparkline: SparklineData | undefined };

export const COLUMNS: ColumnDef<MatrixRow>[] = [
  {
    id: 'workload',
    meta: { className: 'left-0 z-10 pr-2 pl-3 sm:sticky' },
    header: ({ table }) => (
      <span className="flex items-center gap-2">
        <Checkbox
          aria-label="Select all on this page"
          checked={table.getIsAllRowsSelected()}
          onChange={table.getToggleAllRowsSelectedHandler()}
        />
        <SortButton table={table} sort="name" label="Name" />
        <SortButton table={table} sort="cluster" label="Cluster" />
        <SortButton table={table} sort="namespace" label="Namespace" />
      </span>
    ),
    cell: ({ row }) => (
      <div className="flex items-center gap-2">
        <Checkbox
          aria-label={`Select ${row.original.name}`}
          checked={row.getIsSelected()}
          onChange={row.getToggleSelectedHandler()}
        />
        <WorkloadName row={row.original} />
      </div>
    ),
  },
  {
    id: 'status',
    meta: { className: 'px-1' },
    header: ({ table }) => (
      <span className="flex gap-2">
        <SortButton table={table} sort="status" label="Status" />
        <SortButton table={table} sort="tier" label="Tier" />
      </span>
    ),
    cell: ({ row: { original } }) => (
      <div className="w-25">
        <StatusBadge status={original.status} />
        <p className="truncate text-2xs text-muted">
          {original.ignored === null ? (original.tier ?? 'No tier') : 'Opted out'}
        </p>
      </div>
    ),
  },
  ...SCENARIOS.map((scenario): ColumnDef<MatrixRow> => ({
    id: scenario,
    // A set share, so that columns stay put while their figures tick.
    meta: { className: 'w-[10%] px-0.5' },
    header: () => (
      <span className="pl-1.5" title={SCENARIO_WORDING[scenario].event}>
        {SCENARIO_WORDING[scenario].label}
      </span>
    ),
    cell: ({ row }) => <MatrixCell row={row.original} scenario={scenario} />,
  })),
  {
    id: 'history',
    meta: { className: 'w-23 min-w-23 pr-3 pl-2' },
    header: 'Last 24 h',
    cell: ({ row }) => row.original.sparkline && <Sparkline {...row.original.sparkline} />,
  },
];

function WorkloadName({ row }: { row: WorkloadRow }): ReactNode {
  const warnings = row.findings
    .filter((finding) => finding.severity === 'warning')
    .map((finding) => finding.message);
  return (
    <div className="w-42 2xl:w-52">
      <div className="flex items-center gap-1.5">
        <Link
          href={`/workloads/${row.id}`}
          prefetch={false}
          title={`${row.kind} ${row.name}`}
          className="truncate font-medium hover:underline"
        >
          {row.name}
        </Link>
        {row.vanished && <Badge tone="bad">Gone</Badge>}
        {warnings.length > 0 && (
          <span role="img" aria-label="Has findings" title={warnings.join('\n')}>
            <TriangleAlert className="size-3 text-muted" />
          </span>
        )}
      </div>
      <p className="truncate text-2xs text-muted">
        {row.cluster} / {row.namespace}
      </p>
    </div>
  );
}

function SortButton({
  table,
  sort,
  label,
}: {
  table: Table<MatrixRow>;
  sort: WorkloadFilters['sort'];
  label: string;
}): ReactNode {
  if (!table.options.meta) return label;
  const { filters, change } = table.options.meta;
  const active = filters.sort === sort;
  const Arrow = filters.descending ? ArrowDown : ArrowUp;
  return (
    <button
      type="button"
      aria-label={`Sort by ${label.toLowerCase()}${active && filters.descending ? ', reversed' : ''}`}
      aria-pressed={active}
      className="flex h-6 items-center gap-0.5 rounded hover:text-ink aria-pressed:text-ink"
      onClick={() => change({ sort, descending: active && !filters.descending })}
    >
      {label}
      {active && <Arrow className="size-3" />}
    </button>
  );
}
