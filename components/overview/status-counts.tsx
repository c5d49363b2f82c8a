import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { StatusIcon } from '@/components/status/status-badge';
import { STATUS_LOOK } from '@/components/status/wording';
import { TONE_TEXT } from '@/components/ui/badge';
import { STATUSES, type Status } from '@/server/model/vocabulary';

export function StatusCounts({ counts }: { counts: Record<Status, number> }): ReactNode {
  return (
    <ul
      aria-label="Workloads by status"
      className="grid grid-cols-3 gap-px overflow-hidden rounded-lg border bg-line lg:grid-cols-6"
    >
      {STATUSES.map((status) => {
        const { label, meaning, tone } = STATUS_LOOK[status];
        return (
          <li key={status}>
            <Link
              href={`/workloads?status=${status}`}
              className="block h-full bg-surface px-2.5 py-2 -outline-offset-2 hover:bg-subtle sm:px-4 sm:py-3"
            >
              <span className="flex items-center gap-1.5 font-medium max-sm:text-xs">
                <StatusIcon status={status} />
                {label}
              </span>
              <span
                className={clsx(
                  'block text-2xl font-semibold tracking-tight tabular-nums',
                  counts[status] > 0 ? TONE_TEXT[tone] : 'text-muted',
                )}
              >
                {counts[status].toLocaleString('en')}
              </span>
              <span className="text-xs text-muted max-sm:hidden">{meaning}</span>
            </Link>
          </li>
        );
      })}
    </ul>
  );
}
