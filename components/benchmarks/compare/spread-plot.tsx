import type { ReactNode } from 'react';
import type { MetricChange } from '@/server/benchmarks/views';
import { formatChange, METRICS } from '../wording';
import { describeInterval } from './verdicts';

const BASELINE_Y = 9;
const VARIANT_Y = 23;

/**
 * Each run as a dot on the end of its side's mean. The axis starts at zero, so that a small change looks small.
 * The band is where the variant's mean may lie: if it spans the dashed baseline, nothing was shown.
 */
export function SpreadPlot({ change }: { change: MetricChange }): ReactNode {
  const { baseline, variant, baselineValues, variantValues, interval } = change;
  const { label, format } = METRICS[change.metric];
  const highestRun = Math.max(...baselineValues, ...variantValues);
  const band = interval && { low: baseline * (1 + interval.low), high: baseline * (1 + interval.high) };
  // A very wide band runs off the edge instead of crushing the runs.
  const top = Math.min(Math.max(highestRun, band?.high ?? 0), highestRun * 2) * 1.03 || 1;
  const share = (value: number): number => Math.min(100, Math.max(0, (value / top) * 100));
  const x = (value: number): string => `${share(value)}%`;
  return (
    <svg
      role="img"
      aria-label={`${label}: ${formatChange(change.change)}. ${describeInterval(change)}.`}
      className="h-8 w-full overflow-visible"
    >
      <line y2="100%" stroke="var(--edge)" />
      <line x2={x(baseline)} y1={BASELINE_Y} y2={BASELINE_Y} stroke="var(--edge)" strokeWidth={2} />
      <line
        x2={x(variant)}
        y1={VARIANT_Y}
        y2={VARIANT_Y}
        stroke="var(--accent)"
        strokeWidth={2}
        opacity={0.4}
      />
      {band && (
        <rect
          x={x(band.low)}
          width={`${share(band.high) - share(band.low)}%`}
          y={VARIANT_Y - 7}
          height={14}
          rx={2}
          fill="var(--accent)"
          opacity={0.25}
        />
      )}
      <line x1={x(baseline)} x2={x(baseline)} y2="100%" stroke="var(--muted)" strokeDasharray="2 2" />
      {baselineValues.map((value, index) => (
        <circle key={index} cx={x(value)} cy={BASELINE_Y} r={3} fill="var(--surface)" stroke="var(--muted)">
          <title>{format(value)}</title>
        </circle>
      ))}
      {variantValues.map((value, index) => (
        <circle
          key={index}
          cx={x(value)}
          cy={VARIANT_Y}
          r={3.5}
          fill="var(--accent)"
          stroke="var(--surface)"
          strokeWidth={0.75}
        >
          <title>{format(value)}</title>
        </circle>
      ))}
    </svg>
  );
}
