'use client';

import type { ReactNode } from 'react';
import {
  CartesianGrid,
  ReferenceLine,
  ResponsiveContainer,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { formatDuration } from '@/server/model/duration';
import { formatMoney } from '@/server/planner/price-book';
import { describeCost } from '../wording';
import { frontOf, type CostPoint } from './cost-points';

const TICK = { fill: 'var(--muted)', fontSize: 11 };
const TICK_SECONDS = [0, 10, 60, 300, 900, 3600, 14_400, 86_400, 604_800];

/** Logarithmic, but with a place for zero. */
const along = (seconds: number): number => Math.log1p(seconds);
// Nested, because Recharts takes a datum's `option` for its own.
const placed = (point: CostPoint): { point: CostPoint; x: number; y: number } => ({
  point,
  x: along(point.rpoSeconds),
  y: point.option.monthlyCost,
});

interface CostPlotProps {
  points: CostPoint[];
  targetSeconds: number | undefined;
  currency: string;
  chosenId: string | undefined;
}

export default function CostPlot({ points, targetSeconds, currency, chosenId }: CostPlotProps): ReactNode {
  const end = along(Math.max(60, targetSeconds ?? 0, ...points.map(({ rpoSeconds }) => rpoSeconds)) * 1.5);
  const chosenLast = points.toSorted((a, b) => +(a.option.id === chosenId) - +(b.option.id === chosenId));
  return (
    <ResponsiveContainer>
      <ScatterChart aria-label="Cost against RPO" margin={{ top: 12, right: 12, bottom: 0, left: 0 }}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          dataKey="x"
          type="number"
          domain={[0, end]}
          padding={{ left: 20 }}
          ticks={TICK_SECONDS.map(along).filter((x) => x <= end)}
          tickFormatter={(x: number) => formatDuration(Math.round(Math.expm1(x)))}
          tick={TICK}
          tickLine={false}
          tickMargin={8}
          stroke="var(--edge)"
        />
        <YAxis
          dataKey="y"
          type="number"
          tickFormatter={(cost: number) => formatMoney(cost, currency)}
          tick={TICK}
          tickLine={false}
          axisLine={false}
          width={60}
        />
        {targetSeconds !== undefined && (
          <ReferenceLine x={along(targetSeconds)} stroke="var(--muted)" strokeDasharray="4 3" />
        )}
        <Tooltip
          isAnimationActive={false}
          cursor={false}
          content={({ payload }) => (
            <Tip point={payload[0]?.payload?.point as CostPoint | undefined} currency={currency} />
          )}
        />
        <Scatter
          data={frontOf(points).map(placed)}
          line={{ stroke: 'var(--accent)', strokeWidth: 1.5 }}
          lineJointType="stepAfter"
          shape={() => <g />}
          isAnimationActive={false}
        />
        <Scatter
          data={chosenLast.map(placed)}
          isAnimationActive={false}
          shape={({ cx, cy, payload }) => (
            <Dot x={cx} y={cy} point={payload.point as CostPoint} chosenId={chosenId} />
          )}
        />
      </ScatterChart>
    </ResponsiveContainer>
  );
}

function Dot({
  x = 0,
  y = 0,
  point: { number, option },
  chosenId,
}: {
  x?: number;
  y?: number;
  point: CostPoint;
  chosenId: string | undefined;
}): ReactNode {
  const colour = option.meetsTargets ? 'var(--accent)' : 'var(--bad)';
  const chosen = option.id === chosenId;
  return (
    <g transform={`translate(${x} ${y})`}>
      <circle
        r={9}
        fill={chosen ? colour : 'var(--surface)'}
        stroke={colour}
        strokeWidth={1.5}
        strokeDasharray={option.missingPrices.length > 0 ? '3 2' : undefined}
      />
      <text
        textAnchor="middle"
        dy={3.5}
        fontSize={10}
        fontWeight={600}
        fill={chosen ? 'var(--surface)' : colour}
      >
        {number}
      </text>
    </g>
  );
}

function Tip({ point, currency }: { point: CostPoint | undefined; currency: string }): ReactNode {
  return (
    point && (
      <div className="max-w-60 rounded-md border bg-surface px-2.5 py-1.5 text-xs shadow-lg">
        <p className="font-semibold tabular-nums">
          {describeCost(point.option, currency)} a month, RPO {formatDuration(point.rpoSeconds)}
        </p>
        <p className="text-muted">{point.option.name}</p>
      </div>
    )
  );
}
