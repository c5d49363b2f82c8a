import { keepPreviousData, useQuery } from '@tanstack/react-query';
import {
  flexRender,
  getCoreRowModel,
  useReactTable,
  type OnChangeFn,
  type RowSelectionState,
} from '@tanstack/react-table';
import clsx from 'clsx';
import { useMemo, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Table } from '@/components/ui/table';
import type { WorkloadRow } from '@/server/fleet/views';
import { COLUMNS, type MatrixRow } from './matrix-columns';
import type { FilterControls } from './use-workload-filters';

interface MatrixProps extends FilterControls {
  rows: WorkloadRow[];
  selection: RowSelectionState;
  onSelectionChange: OnChangeFn<RowSelectionState>;
}

export function Matrix({ rows, selection, onSelectionChange, filters, change }: MatrixProps): ReactNode {
  const { data: sparklines } = useQuery(
    useTRPC().workloads.sparklines.queryOptions(
      { ids: rows.map((row) => row.id).sort() },
      { refetchInterval: 30_000, placeholderData: keepPreviousData },
    ),
  );
  const data = useMemo<MatrixRow[]>(
    () => rows.map((row) => ({ ...row, sparkline: sparklines?.find((line) => line.workloadId === row.id) })),
    [rows, sparklines],
  );
  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not in use
  const table = useReactTable({
    data,
    columns: COLUMNS,
    getRowId: (row) => row.id,
    getCoreRowModel: getCoreRowModel(),
    state: { rowSelection: selection },
    onRowSelectionChange: onSelectionChange,
    meta: { filters, change },
  });
  return (
    <Table label="Workloads by scenario">
      <thead>
        <tr>
          {table.getFlatHeaders().map((header) => (
            <th
              key={header.id}
              scope="col"
              className={clsx(
                'h-9 bg-surface text-xs font-medium whitespace-nowrap text-muted',
                header.column.columnDef.meta?.className,
              )}
            >
              {flexRender(header.column.columnDef.header, header.getContext())}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {table.getRowModel().rows.map((row) => (
          <tr key={row.id} className={row.getIsSelected() ? 'bg-subtle' : 'bg-surface'}>
            {row.getVisibleCells().map((cell) => (
              <td key={cell.id} className={clsx('bg-inherit py-0.5', cell.column.columnDef.meta?.className)}>
                {flexRender(cell.column.columnDef.cell, cell.getContext())}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
