import { useState, type ReactNode } from 'react';
import { counted } from '@/components/format/quantity';
import { Button } from '@/components/ui/button';
import type { WorkloadPage } from '@/server/fleet/views';
import type { FilterControls } from './use-workload-filters';

export function Pager({
  page,
  busy,
  filters: { cursor },
  change,
}: FilterControls & { page: WorkloadPage; busy: boolean }): ReactNode {
  // Cursors only lead forward, so the way back is remembered. A shared link has none.
  const [cameFrom, setCameFrom] = useState(new Map<string, string | null>());
  const previous = cursor === null ? null : cameFrom.get(cursor);
  const { nextCursor } = page;

  function forward(next: string): void {
    setCameFrom(new Map(cameFrom).set(next, cursor));
    change({ cursor: next });
    scrollTo({ top: 0 });
  }

  return (
    <div className="flex min-h-10 items-center gap-2 border-t px-4 py-1.5">
      <p role="status" className="mr-auto text-xs text-muted">
        {page.items.length < page.total && `${page.items.length} of `}
        {counted(page.total, 'workload')}
      </p>
      {(cursor !== null || nextCursor !== null) && (
        <>
          <Button disabled={busy || cursor === null} onClick={() => change({ cursor: previous ?? null })}>
            {previous === undefined ? 'First page' : 'Previous'}
          </Button>
          <Button disabled={busy || nextCursor === null} onClick={() => nextCursor && forward(nextCursor)}>
            Next
          </Button>
        </>
      )}
    </div>
  );
}
