import type { Span } from './vocabulary';

/** The same time, in order, with spans that touch made one. */
export function joinSpans(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const { from, until } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && from <= last.until) last.until = Math.max(last.until, until);
    else joined.push({ from, until });
  }
  return joined;
}

export function clipped<T extends Span>(spans: T[], { from, until }: Span): T[] {
  return spans
    .filter((span) => span.from < until && from < span.until)
    .map((span) => ({ ...span, from: Math.max(span.from, from), until: Math.min(span.until, until) }));
}

export function without(spans: Span[], holes: Span[]): Span[] {
  const edges = [-Infinity, ...joinSpans(holes).flatMap(({ from, until }) => [from, until]), Infinity];
  return edges.flatMap((from, index) =>
    index % 2 === 0 ? clipped(spans, { from, until: edges[index + 1] ?? from }) : [],
  );
}
