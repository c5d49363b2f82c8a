/** One value that `key` had from `from` up to but not including `until`. */
export interface Interval {
  key: string;
  value: string;
  from: number;
  until: number;
}

export interface Edits<Stored, Wanted> {
  removed: Stored[];
  /** With their new `until`. */
  resized: Stored[];
  added: (Stored | Wanted)[];
}

/**
 * The fewest edits that leave only `wanted` inside `window` and change nothing outside it.
 * `stored` must hold every interval that overlaps or touches the window. Equal neighbours are
 * joined, so the outcome does not depend on the order in which windows were spliced.
 */
export function splice<Stored extends Interval, Wanted extends Interval>(
  stored: Stored[],
  window: { from: number; until: number },
  wanted: Wanted[],
): Edits<Stored, Wanted> {
  const before = stored.map((row) => ({ ...row, until: Math.min(row.until, window.from) }));
  const after = stored.map((row) => ({ ...row, from: Math.max(row.from, window.until) }));
  const pieces = new Map<string, (Stored | Wanted)[]>();
  for (const part of [before, wanted, after]) {
    for (const piece of part.filter(({ from, until }) => from < until).sort((a, b) => a.from - b.from)) {
      const ofKey = pieces.get(piece.key) ?? [];
      pieces.set(piece.key, ofKey);
      const last = ofKey.at(-1);
      if (last?.until === piece.from && last.value === piece.value) last.until = piece.until;
      else ofKey.push({ ...piece });
    }
  }

  const edits: Edits<Stored, Wanted> = { removed: [], resized: [], added: [] };
  const kept = new Set<Interval>();
  for (const row of stored) {
    const same = pieces.get(row.key)?.find(({ from, value }) => from === row.from && value === row.value);
    if (!same) edits.removed.push(row);
    else if (same.until !== row.until) edits.resized.push({ ...row, until: same.until });
    if (same) kept.add(same);
  }
  edits.added = [...pieces.values()].flat().filter((piece) => !kept.has(piece));
  return edits;
}
