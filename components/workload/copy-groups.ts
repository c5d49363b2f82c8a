import type { CopyFate, CopyState, DatasetState } from '@/server/model/results';
import { COPY_KINDS } from '@/server/model/vocabulary';

export const PLACE_LEVELS = ['region', 'zone', 'node'] as const;

/** One copy, or restore points that share a place and a fate. Newest first. */
export interface CopyGroup {
  copies: [CopyState, ...CopyState[]];
  fate: CopyFate['fate'];
  reason: string;
}

export function groupCopies(dataset: DatasetState, fates: CopyFate[]): CopyGroup[] {
  const fateById = new Map(
    fates.filter((fate) => fate.datasetId === dataset.id).map((fate) => [fate.copyId, fate]),
  );
  const groups = new Map<string, CopyGroup>();
  const ordered = dataset.copies.toSorted(
    (a, b) =>
      COPY_KINDS.indexOf(a.kind) - COPY_KINDS.indexOf(b.kind) ||
      (isPoint(a) ? (b.dataTime ?? 0) - (a.dataTime ?? 0) : a.id.localeCompare(b.id)),
  );
  for (const copy of ordered) {
    const { fate, reason } = fateById.get(copy.id) ?? { fate: 'ignored', reason: 'It was not judged.' };
    const key = JSON.stringify(isPoint(copy) ? [copy.kind, copy.place, fate] : copy.id);
    const group = groups.get(key);
    if (group) group.copies.push(copy);
    else groups.set(key, { copies: [copy], fate, reason });
  }
  return [...groups.values()];
}

export function isPoint({ kind }: CopyState): boolean {
  return kind === 'snapshot' || kind === 'backup';
}

/** By name, then those tied to no single place, then those whose place is not known. */
export function splitByPlace(
  groups: CopyGroup[],
  level: (typeof PLACE_LEVELS)[number],
): [string | undefined, CopyGroup[]][] {
  const places = new Map<string | undefined, CopyGroup[]>();
  for (const group of groups) {
    const name = group.copies[0].place[level];
    places.set(name, [...(places.get(name) ?? []), group]);
  }
  const rank = (name: string | undefined): number => (name === undefined ? 2 : Number(name === '*'));
  return [...places].sort(([a], [b]) => rank(a) - rank(b) || (a ?? '').localeCompare(b ?? ''));
}
