import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Origins } from '@/server/planner/inputs';

export function OriginMark({
  origin,
  className,
}: {
  origin: Origins[string] | undefined;
  className?: string;
}): ReactNode {
  return (
    origin && (
      <span
        className={clsx(
          'text-2xs',
          origin === 'measured' ? 'font-medium text-accent' : 'text-muted',
          className,
        )}
      >
        {origin}
      </span>
    )
  );
}
