'use client';

import type { ReactNode } from 'react';
import {
  Area,
  AreaChart,
  CartesianGrid,
  ReferenceArea,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { durationTicks } from '@/components/charts/scales';
import type { Progress } from '@/server/benchmarks/measurement';
import type { RunDetail } from '@/server/benchmarks/views';
import { formatDuration } from '@/server/model/duration';
import { METRICS } from '../wording';
import { AXIS, Tip, TOOLTIP } from './plot-parts';

export default function ProgressPlot({
  progress,
  stalls,
}: Pick<RunDetail, 'progress' | 'stalls'>): ReactNode {
  const end = progress.at(-1)?.seconds ?? 1;
  return (
    <ResponsiveContainer>
      <AreaChart
        aria-label="Throughput over time"
        data={progress}
        margin={{ top: 8, right: 16, bottom: 0, left: 0 }}
      >
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          {...AXIS}
          dataKey="seconds"
          type="number"
          domain={[0, end]}
          ticks={durationTicks(end).filter((seconds) => seconds <= end)}
          tickFormatter={(seconds: number) => formatDuration(seconds)}
        />
        <YAxis
          {...AXIS}
          axisLine={false}
          width="auto"
          niceTicks="snap125"
          tickFormatter={(tps: number) => METRICS.tps.format(tps)}
        />
        <Tooltip
          {...TOOLTIP}
          content={({ payload }) => {
            const point = payload[0]?.payload as Progress | undefined;
            return (
              point && (
                <Tip
                  title={METRICS.tps.format(point.tps)}
                  lines={[`${formatDuration(point.seconds)} into the run`]}
                />
              )
            );
          }}
        />
        {stalls.map(({ from, until }) => (
          <ReferenceArea
            key={from}
            x1={from}
            x2={until}
            ifOverflow="hidden"
            fill="var(--bad)"
            fillOpacity={0.15}
            stroke="var(--bad)"
            strokeOpacity={0.25}
          />
        ))}
        <Area
          dataKey="tps"
          type="stepBefore"
          stroke="var(--accent)"
          strokeWidth={1.25}
          fill="var(--accent)"
          fillOpacity={0.08}
          isAnimationActive={false}
        />
      </AreaChart>
    </ResponsiveContainer>
  );
}
