import type { ReactNode } from 'react';

export function Progress({ share }: { share: number }): ReactNode {
  const percent = Math.floor(share * 100);
  return (
    <span className="flex items-center gap-2 text-xs text-muted tabular-nums">
      <span
        role="progressbar"
        aria-label="Making the report"
        aria-valuenow={percent}
        className="h-1.5 w-40 overflow-hidden rounded-full bg-line"
      >
        <span
          className="block h-full bg-accent motion-safe:transition-[width]"
          style={{ width: `${percent}%` }}
        />
      </span>
      {percent}%
    </span>
  );
}
