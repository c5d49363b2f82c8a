import type { ReactNode } from 'react';
import { describeSeconds, SCENARIO_WORDING } from '@/components/status/wording';
import type { Sparkline as SparklineData } from '@/server/fleet/views';
import type { Standing } from '@/server/model/results';
import { isBreach } from '@/server/model/vocabulary';

const HEIGHT = 22;
const FILL: Record<Standing, string> = {
  unprotected: 'fill-bad/55',
  breached: 'fill-bad/55',
  unknown: 'fill-doubt/50',
  within: 'fill-good/40',
  'no-target': 'fill-edge',
};

export function Sparkline({ scenario, buckets }: SparklineData): ReactNode {
  const peaks = buckets.flatMap(({ peakSeconds }) => peakSeconds ?? []);
  const peak = peaks.length > 0 ? Math.max(...peaks) : null;
  const breached = buckets.filter(({ standing }) => isBreach(standing ?? undefined)).length;
  const label = `${SCENARIO_WORDING[scenario].label}, last 24 h: highest known RPO ${describeSeconds(peak, 'none')}, in breach in ${breached} of ${buckets.length} periods`;
  return (
    <svg
      role="img"
      viewBox={`0 0 ${buckets.length} ${HEIGHT}`}
      preserveAspectRatio="none"
      shapeRendering="crispEdges"
      className="h-5.5 w-18"
    >
      <title>{label}</title>
      <rect y={HEIGHT - 1} width={buckets.length} height={1} className="fill-line" />
      {buckets.map(({ peakSeconds, standing }, index) => {
        if (standing === null) return null;
        const missing = standing === 'no-target' ? 0 : 1;
        const height = Math.max(2, HEIGHT * (peakSeconds === null ? missing : peakSeconds / (peak || 1)));
        return (
          <rect
            key={index}
            x={index}
            y={HEIGHT - height}
            width={1}
            height={height}
            className={FILL[standing]}
          />
        );
      })}
    </svg>
  );
}
