import { ArrowRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { counted } from '@/components/format/quantity';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { SheetChange, SheetPreview } from '@/server/target-sheets/views';

const PAGE = 100;
const ROWS_NAMED = 10;

export function SheetChanges({ preview }: { preview: SheetPreview }): ReactNode {
  const { changes, loosened, unchanged, ignoredColumns, clearedRows } = preview;
  const [shown, setShown] = useState(PAGE);
  return (
    <section aria-label="Preview" className="space-y-3">
      <p className="font-medium">
        {changes.length === 0 ? 'Nothing' : counted(changes.length, 'workload')} would change.{' '}
        <span className="font-normal text-muted">{unchanged.toLocaleString('en')} unchanged.</span>
      </p>
      {loosened > 0 && (
        <Notice tone="warn">
          This loosens or drops a target of {counted(loosened, 'workload')}, listed first.
        </Notice>
      )}
      {clearedRows.length > 0 && (
        <Notice>
          An emptied cell keeps its value ({clearedRows.length === 1 ? 'row' : 'rows'}{' '}
          {clearedRows.slice(0, ROWS_NAMED).join(', ')}
          {clearedRows.length > ROWS_NAMED && ' and more'}). Write <code>none</code> to drop it.
        </Notice>
      )}
      {ignoredColumns.length > 0 && <Notice>Ignored columns: {ignoredColumns.join(', ')}.</Notice>}
      {changes.length > 0 && (
        <ul
          aria-label="Changes"
          tabIndex={0}
          className="relative max-h-[50vh] divide-y overflow-y-auto rounded-lg border"
        >
          {changes.slice(0, shown).map((change) => (
            <Change key={change.workload.id} change={change} />
          ))}
          {changes.length > shown && (
            <li className="p-2 text-center">
              <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>
            </li>
          )}
        </ul>
      )}
    </section>
  );
}

function Change({ change: { row, workload, differences } }: { change: SheetChange }): ReactNode {
  return (
    <li className="px-3 py-2">
      <p className="font-medium">
        {workload.name}{' '}
        <span className="text-xs font-normal text-muted">
          {[workload.cluster, workload.namespace, workload.kind, `row ${row}`].filter(Boolean).join(' · ')}
        </span>
      </p>
      <dl className="mt-1 space-y-0.5 text-xs">
        {differences.map(({ what, before, after, loosened }) => (
          <div key={what} className="flex min-h-5 items-baseline gap-2">
            <dt className="w-26 shrink-0 text-muted">{what}</dt>
            <dd className="flex min-w-0 flex-wrap items-center gap-x-1.5">
              {before ?? 'none'} <ArrowRight role="img" aria-label="becomes" className="size-3 text-muted" />{' '}
              <span className="font-medium">{after ?? 'none'}</span>{' '}
              {loosened && <Badge tone="warn">{after === null ? 'Dropped' : 'Loosened'}</Badge>}
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}
