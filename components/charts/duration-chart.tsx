'use client';

import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { Skeleton } from '@/components/ui/skeleton';
import type { DurationPlotProps } from './duration-plot';

// Recharts is the largest thing a page loads, and the figures shouldn't wait for it.
const DurationPlot = dynamic(() => import('./duration-plot'), {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

export function DurationChart({ className, ...plot }: DurationPlotProps & { className: string }): ReactNode {
  return (
    <div className={className}>
      <DurationPlot {...plot} />
    </div>
  );
}
