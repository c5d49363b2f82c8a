import type { WorkloadIdentity } from '../fleet/views';
import { groupBy } from '../model/collections';
import { BadRow, fold, quoted, unguard } from './cells';
import { cellOf, type Sheet, type SheetRow } from './read-sheet';

const PARTS = ['cluster', 'namespace', 'kind', 'name'] as const;
type Named = Omit<WorkloadIdentity, 'id'>;

export function namedBy(sheet: Sheet, row: SheetRow): Named {
  const cell = (part: string): string => unguard(cellOf(sheet, row, part));
  return { cluster: cell('cluster'), namespace: cell('namespace'), kind: cell('kind'), name: cell('name') };
}

/** A name cell may hold the name alone, or namespace/name. */
export const spellingsOf = ({ namespace, name }: Named): string[] => [
  fold(name),
  fold(`${namespace}/${name}`),
];

const pathOf = (named: Named): string =>
  PARTS.map((part) => named[part].trim())
    .filter(Boolean)
    .join('/');

const exactKey = (named: Named): string => JSON.stringify(PARTS.map((part) => named[part]));

/** Finds the one workload that a row means. Any part but the name may be left out. */
export function workloadFinder<T extends { workload: WorkloadIdentity }>(items: T[]): (named: Named) => T {
  const exact = new Map(items.map((item) => [exactKey(item.workload), item]));
  const byName = groupBy(
    items.flatMap((item) => {
      const parts = PARTS.slice(0, -1).map((part) => fold(item.workload[part]));
      return spellingsOf(item.workload).map((spelling) => ({ spelling, parts, item }));
    }),
    ({ spelling }) => spelling,
  );
  return (named) => {
    const same = exact.get(exactKey(named));
    if (same) return same;
    if (fold(named.name) === '') throw new BadRow('The name is empty.');
    const namesakes = byName.get(fold(named.name)) ?? byName.get(fold(unguard(named.name.trim()))) ?? [];
    const given = PARTS.slice(0, -1).map((part) => fold(unguard(named[part].trim())));
    const fitting = namesakes.filter(({ parts }) =>
      given.every((text, at) => text === '' || text === parts[at]),
    );
    if (fitting.length === 1 && fitting[0]) return fitting[0].item;
    const list = (some: typeof namesakes): string =>
      some
        .slice(0, 3)
        .map(({ item }) => pathOf(item.workload))
        .join(', ') + (some.length > 3 ? ' and more' : '');
    if (fitting.length > 1)
      throw new BadRow(
        `${quoted(named.name.trim())} could be ${list(fitting)}. Give its cluster, namespace and kind.`,
      );
    const hint = namesakes.length > 0 ? ` That name belongs to ${list(namesakes)}.` : '';
    throw new BadRow(`There is no workload ${quoted(pathOf(named))}.${hint}`);
  };
}
