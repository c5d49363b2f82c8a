import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { ChartData } from '@/components/charts/chart-data';
import { Legend } from '@/components/charts/legend';
import { counted } from '@/components/format/quantity';
import { Card } from '@/components/ui/card';
import { Skeleton } from '@/components/ui/skeleton';
import type { RunDetail } from '@/server/benchmarks/views';
import { formatDuration } from '@/server/model/duration';
import { formatMetric } from '../wording';

const ProgressPlot = dynamic(() => import('./progress-plot'), {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

export function ProgressCard({ run: { progress, stalls } }: { run: RunDetail }): ReactNode {
  if (progress.length < 2) return null;
  const stalled = stalls.reduce((sum, { from, until }) => sum + until - from, 0);
  return (
    <Card
      title="Throughput over time"
      description={
        stalls.length > 0
          ? `${counted(stalls.length, 'stall')}, ${formatDuration(stalled)} in all.`
          : 'No progress line shows a stall.'
      }
    >
      <div className="h-56">
        <ProgressPlot progress={progress} stalls={stalls} />
      </div>
      <div className="mt-2 flex flex-wrap items-center justify-between gap-x-4">
        <Legend
          items={[
            { label: 'Transactions a second', swatch: 'w-4 border-t-2 border-accent' },
            { label: 'Stall', swatch: 'size-3 rounded-xs bg-bad/20' },
          ]}
        />
        <ChartData
          label="Throughput"
          items={progress}
          columns={{
            Seconds: ({ seconds }) => String(seconds),
            Throughput: (point) => formatMetric(point, 'tps'),
            'Mean latency': (point) => formatMetric(point, 'latencyAvgMs'),
            Stall: ({ seconds }) =>
              stalls.some(({ from, until }) => seconds > from && seconds <= until) ? 'Stalled' : '–',
          }}
        />
      </div>
    </Card>
  );
}
