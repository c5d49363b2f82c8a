/** No green or red, which mean a status. Dashes tell the lines apart without colour. */
const LOOKS = [
  { stroke: 'var(--accent)', dash: undefined, swatch: 'border-accent' },
  { stroke: 'var(--ink)', dash: '6 4', swatch: 'border-ink border-dashed' },
  { stroke: 'var(--doubt)', dash: '2 3', swatch: 'border-doubt border-dotted' },
  { stroke: 'var(--muted)', dash: undefined, swatch: 'border-muted' },
  { stroke: 'var(--accent)', dash: '6 4', swatch: 'border-accent border-dashed' },
  { stroke: 'var(--ink)', dash: '2 3', swatch: 'border-ink border-dotted' },
] as const;

export function seriesLook(index: number): (typeof LOOKS)[number] {
  return LOOKS[index % LOOKS.length] ?? LOOKS[0];
}
