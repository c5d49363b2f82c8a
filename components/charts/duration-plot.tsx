'use client';

import type { ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';
import { formatClock, formatDay, formatMoment } from '@/components/format/time';
import { describeSeconds } from '@/components/status/wording';
import type { ExposurePoint } from '@/server/fleet/views';
import { formatDuration } from '@/server/model/duration';
import type { Instant } from '@/server/model/vocabulary';
import { PlotMarks, type Marks } from './plot-marks';
import { durationTicks, timeTicks } from './scales';

const TICK = { fill: 'var(--muted)', fontSize: 11 };
const TWO_DAYS_MS = 2 * 86_400_000;

export interface DurationPlotProps {
  label: string;
  from: Instant;
  to: Instant;
  points: ExposurePoint[];
  marks?: Marks;
  /** The axis goes at least this high, so that two charts can share a scale. */
  reachSeconds?: number;
}

export default function DurationPlot({
  label,
  from,
  to,
  points,
  marks,
  reachSeconds = 0,
}: DurationPlotProps): ReactNode {
  const highest = [...points, ...(marks?.targets ?? [])].reduce(
    (max, { seconds }) => Math.max(max, seconds ?? 0),
    reachSeconds,
  );
  const ticks = durationTicks(highest);
  const top = ticks.at(-1) ?? 1;
  return (
    <ResponsiveContainer>
      <AreaChart aria-label={label} data={points} margin={{ top: 8, right: 4, bottom: 0, left: 0 }}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          dataKey="at"
          type="number"
          domain={[from, to]}
          allowDataOverflow
          ticks={timeTicks(from, to)}
          tickFormatter={to - from > TWO_DAYS_MS ? formatDay : formatClock}
          tick={TICK}
          tickLine={false}
          tickMargin={8}
          minTickGap={20}
          stroke="var(--edge)"
        />
        <YAxis
          type="number"
          domain={[0, top]}
          allowDataOverflow
          padding={{ bottom: 1 }}
          ticks={ticks}
          tickFormatter={(seconds: number) => formatDuration(seconds).replaceAll(' ', '\u00a0')}
          tick={TICK}
          tickLine={false}
          axisLine={false}
          width={68}
        />
        <Tooltip
          isAnimationActive={false}
          filterNull={false}
          cursor={{ stroke: 'var(--edge)' }}
          content={({ payload }) => <PointTip point={payload[0]?.payload as ExposurePoint | undefined} />}
        />
        <Area
          dataKey="seconds"
          type="linear"
          stroke="var(--accent)"
          strokeWidth={1.25}
          fill="var(--accent)"
          fillOpacity={0.08}
          isAnimationActive={false}
        />
        {marks && <PlotMarks from={from} to={to} top={top} {...marks} />}
      </AreaChart>
    </ResponsiveContainer>
  );
}

function PointTip({ point }: { point: ExposurePoint | undefined }): ReactNode {
  return (
    point && (
      <div className="rounded-md border bg-surface px-2.5 py-1.5 text-xs tabular-nums shadow-lg">
        <p className="font-semibold">{describeSeconds(point.seconds, 'No figure')}</p>
        <p className="text-muted">{formatMoment(point.at)}</p>
      </div>
    )
  );
}
