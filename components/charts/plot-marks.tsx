import { useId, type ReactNode } from 'react';
import { usePlotArea } from 'recharts';
import type { ExposureHistory } from '@/server/fleet/views';
import { isBreach, type Instant } from '@/server/model/vocabulary';

export type Marks = Pick<ExposureHistory, 'spans' | 'targets' | 'restorePoints'> &
  Partial<Pick<ExposureHistory, 'promotions'>>;

/** One path for each kind of mark: a month holds thousands, too many for a reference area each. */
export function PlotMarks({
  from,
  to,
  top,
  spans,
  targets,
  restorePoints,
  promotions = [],
}: Marks & { from: Instant; to: Instant; top: number }): ReactNode {
  const hatch = useId();
  const area = usePlotArea();
  if (!area) return null;

  const floor = area.y + area.height;
  const x = (at: Instant): number =>
    area.x + ((Math.min(Math.max(at, from), to) - from) / (to - from)) * area.width;
  const y = (seconds: number): number => floor - 1 - (seconds / top) * (area.height - 1);
  // At least a pixel wide, so that a short breach can't drop out of a long window.
  const bands = (chosen: Marks['spans']): string =>
    chosen
      .map(
        (span) =>
          `M${x(span.from)} ${area.y}h${Math.max(1, x(span.until) - x(span.from))}V${floor}H${x(span.from)}z`,
      )
      .join('');
  const targetLine = targets
    .map((target) => `M${x(target.from)} ${y(target.seconds)}H${x(target.until)}`)
    .join('');
  const ticks = restorePoints
    .filter(({ dataTime }) => dataTime >= from && dataTime <= to)
    .map(({ dataTime }) => `M${x(dataTime)} ${floor + 1}v6`)
    .join('');
  const flags = promotions.map(({ at }) => `M${x(at)} ${floor}V${area.y}l7 4l-7 4`).join('');

  return (
    <g pointerEvents="none">
      <pattern id={hatch} width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width={1.5} height={6} fill="var(--doubt)" opacity={0.5} />
      </pattern>
      <path d={bands(spans.filter((span) => isBreach(span.standing)))} fill="var(--bad)" opacity={0.15} />
      <path d={bands(spans.filter((span) => span.standing === 'unknown'))} fill={`url(#${hatch})`} />
      <path d={targetLine} stroke="var(--ink)" strokeWidth={1.25} strokeDasharray="5 4" />
      <path d={flags} stroke="var(--ink)" fill="var(--ink)" />
      <path d={ticks} stroke="var(--muted)" />
    </g>
  );
}
