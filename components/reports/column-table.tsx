import clsx from 'clsx';
import type { ReactNode } from 'react';
import { HeadRow, Table, Td } from '@/components/ui/table';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Names and sentences wrap. Anything else stays on one line. */
  holds?: keyof typeof WIDTHS;
}

const WIDTHS = { name: 'min-w-44 wrap-anywhere', prose: 'min-w-64 wrap-anywhere' };

export interface ColumnTableProps<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
}

export function ColumnTable<Row>({ label, rows, columns }: ColumnTableProps<Row>): ReactNode {
  return (
    <Table label={label}>
      <HeadRow columns={columns.map(({ title }) => title)} />
      <tbody>
        {rows.map((row, index) => (
          <tr key={index} className="align-top">
            {columns.map(({ title, cell, holds }) => (
              <Td key={title} className={clsx(holds ? WIDTHS[holds] : 'whitespace-nowrap tabular-nums')}>
                {cell(row)}
              </Td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
