import { parseAsInteger, parseAsString, useQueryStates } from 'nuqs';
import { useMemo, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Input } from '@/components/ui/field';
import { ColumnTable, type ColumnTableProps } from '../column-table';

const ROWS_PER_PAGE = 25;
const VIEW = { page: parseAsInteger.withDefault(1), search: parseAsString.withDefault('') };

interface TableSectionProps<Row> extends ColumnTableProps<Row> {
  /** Names its page and its search in the URL. */
  id: string;
  description?: string;
  /** What it means that there are no rows. */
  empty: string;
  searchIn: (row: Row) => string;
  pageSize?: number;
}

/** A section of a report whose table may have tens of thousands of rows. */
export function TableSection<Row>({
  id,
  label,
  description,
  empty,
  rows,
  columns,
  searchIn,
  pageSize = ROWS_PER_PAGE,
}: TableSectionProps<Row>): ReactNode {
  const [view, setView] = useQueryStates(VIEW, { urlKeys: { page: `${id}Page`, search: `${id}Search` } });
  const wanted = view.search.trim().toLowerCase();
  const found = useMemo(
    () => (wanted ? rows.filter((row) => searchIn(row).toLowerCase().includes(wanted)) : rows),
    [rows, searchIn, wanted],
  );
  const pages = Math.ceil(found.length / pageSize);
  const page = Math.max(1, Math.min(view.page, pages));
  const skipped = (page - 1) * pageSize;
  const shown = found.slice(skipped, skipped + pageSize);
  const long = rows.length > pageSize || view.search !== '';
  const [first, last, total] = [skipped + 1, skipped + shown.length, found.length].map((count) =>
    count.toLocaleString('en'),
  );
  return (
    <Card
      flush
      title={label}
      description={description}
      actions={
        long && (
          <Input
            type="search"
            aria-label={`Search: ${label}`}
            placeholder="Search"
            value={view.search}
            onChange={(event) => void setView({ search: event.target.value, page: 1 })}
          />
        )
      }
    >
      {shown.length > 0 ? (
        <ColumnTable label={label} rows={shown} columns={columns} />
      ) : (
        <p className="px-4 py-3 text-muted">{rows.length > 0 ? 'Nothing matches this search.' : empty}</p>
      )}
      {long && shown.length > 0 && (
        <div className="flex items-center gap-2 border-t px-4 py-1.5">
          <p role="status" className="mr-auto text-xs text-muted">
            {first}–{last} of {total}
          </p>
          <Button disabled={page === 1} onClick={() => void setView({ page: page - 1 })}>
            Previous
          </Button>
          <Button disabled={page === pages} onClick={() => void setView({ page: page + 1 })}>
            Next
          </Button>
        </div>
      )}
    </Card>
  );
}
