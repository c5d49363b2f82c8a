import clsx from 'clsx';
import type { ReactNode } from 'react';

export function Skeleton({ className }: { className: string }): ReactNode {
  return (
    <div
      role="status"
      aria-label="Loading"
      className={clsx('rounded-lg bg-line/60 motion-safe:animate-pulse', className)}
    />
  );
}
