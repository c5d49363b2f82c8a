'use client';

import clsx from 'clsx';
import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { Skeleton } from '@/components/ui/skeleton';
import type { DurationPlotProps } from './duration-plot';

// Recharts is the largest thing a page loads, and the figures shouldn't wait for it.
const DurationPlot = dynamic(() => import('./duration-plot'), {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

/** With no line to see, or one that lies on the axis, a chart looks broken. */
function captionFor({ points, marks }: DurationPlotProps): string | null {
  if (marks?.spans.length && marks.spans.every(({ standing }) => standing === 'unprotected'))
    return 'No copy would have survived';
  if (points.every(({ seconds }) => seconds === null)) return 'No figure in this period';
  return points.every(({ seconds }) => seconds === 0) ? 'Every reading is zero' : null;
}

export function DurationChart({ className, ...plot }: DurationPlotProps & { className: string }): ReactNode {
  const caption = captionFor(plot);
  return (
    <div className={clsx('relative', className)}>
      <DurationPlot {...plot} />
      {caption && (
        <p className="pointer-events-none absolute top-[36%] left-1/2 -translate-x-1/2 rounded-md border bg-surface px-2 py-1 text-xs whitespace-nowrap text-muted">
          {caption}
        </p>
      )}
    </div>
  );
}
