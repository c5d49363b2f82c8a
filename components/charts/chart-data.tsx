import type { ReactNode } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { HeadRow, Table, Td } from '@/components/ui/table';

interface ChartDataProps<Item> {
  label: string;
  items: readonly Item[];
  columns: Record<string, (item: Item) => string>;
}

/** A chart's numbers as a table. */
export function ChartData<Item>(props: ChartDataProps<Item>): ReactNode {
  return (
    <Disclosure summary={`${props.label} as a table`} className="min-w-0 open:w-full">
      <DataTable {...props} />
    </Disclosure>
  );
}

function DataTable<Item>({ label, items, columns }: ChartDataProps<Item>): ReactNode {
  return (
    <Table label={label} className="max-h-64 rounded-md border text-xs whitespace-nowrap">
      <HeadRow columns={Object.keys(columns)} />
      <tbody>
        {items.map((item, index) => (
          <tr key={index}>
            {Object.entries(columns).map(([name, describe]) => (
              <Td key={name}>{describe(item)}</Td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
