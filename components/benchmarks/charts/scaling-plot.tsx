'use client';

import type { ReactNode } from 'react';
import {
  CartesianGrid,
  Line,
  LineChart,
  ReferenceDot,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { counted } from '@/components/format/quantity';
import type { Scaling } from '@/server/benchmarks/views';
import { METRICS } from '../wording';
import { AXIS, Tip, TOOLTIP } from './plot-parts';
import { seriesLook } from './series-look';

export default function ScalingPlot({
  label,
  metric,
  series,
  crossovers,
}: Scaling & { label: string }): ReactNode {
  const { format } = METRICS[metric];
  const counts = [...new Set(series.flatMap(({ points }) => points.map(({ workloads }) => workloads)))].sort(
    (a, b) => a - b,
  );
  const rows = counts.map((workloads) => ({
    workloads,
    values: series.map(({ points }) => points.find((point) => point.workloads === workloads)?.value),
  }));
  return (
    <ResponsiveContainer>
      <LineChart aria-label={label} data={rows} margin={{ top: 20, right: 8, bottom: 0, left: 0 }}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          {...AXIS}
          dataKey="workloads"
          type="number"
          domain={['dataMin', 'dataMax']}
          padding={{ left: 16, right: 16 }}
          ticks={counts}
          height={40}
          label={{ value: 'Workloads side by side', position: 'insideBottom', ...AXIS.tick }}
        />
        <YAxis
          {...AXIS}
          axisLine={false}
          width="auto"
          niceTicks="snap125"
          tickFormatter={(value: number) => format(value)}
        />
        <Tooltip
          {...TOOLTIP}
          content={({ label: workloads, payload }) => (
            <Tip
              title={counted(Number(workloads), 'workload')}
              lines={payload.map(({ name, value }) => `${name}: ${format(Number(value))}`)}
            />
          )}
        />
        {series.map(({ name }, index) => {
          const { stroke, dash } = seriesLook(index);
          return (
            <Line
              key={name}
              name={name}
              dataKey={(row: (typeof rows)[number]) => row.values[index]}
              connectNulls
              stroke={stroke}
              strokeWidth={1.5}
              strokeDasharray={dash}
              dot={{ r: 2.5, fill: stroke, strokeDasharray: 'none' }}
              isAnimationActive={false}
            />
          );
        })}
        {crossovers.map(({ workloads, value }, index) => (
          <ReferenceDot
            key={index}
            x={workloads}
            y={value}
            r={7}
            fill="none"
            stroke="var(--warn)"
            strokeWidth={2}
          />
        ))}
      </LineChart>
    </ResponsiveContainer>
  );
}
