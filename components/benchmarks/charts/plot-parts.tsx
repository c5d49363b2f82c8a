import type { ReactNode } from 'react';

export const AXIS = { tick: { fill: 'var(--muted)', fontSize: 11 }, tickLine: false, stroke: 'var(--edge)' };
export const TOOLTIP = { isAnimationActive: false, cursor: { stroke: 'var(--edge)' } };

export function Tip({ title, lines }: { title: string; lines: string[] }): ReactNode {
  return (
    <div className="max-w-64 rounded-md border bg-surface px-2.5 py-1.5 text-xs tabular-nums shadow-lg">
      <p className="font-semibold">{title}</p>
      {lines.map((line) => (
        <p key={line} className="text-muted">
          {line}
        </p>
      ))}
    </div>
  );
}
