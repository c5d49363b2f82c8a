import { isRestorePoint, type Copy } from './facts';
import type { DatasetScene, HeldCopy, Scene } from './scene';
import type { Instant } from './vocabulary';

const traits = new WeakMap<Copy, string>();

/** All that decides a restore point's fate, apart from the moment and the evidence. */
function traitsOf(copy: Copy): string {
  let text = traits.get(copy);
  if (text === undefined) {
    const { kind, source, place, needs, storage, consistency, needsBase, unbrokenSince } = copy;
    text = JSON.stringify([kind, source, place, needs, storage, consistency, needsBase, unbrokenSince]);
    traits.set(copy, text);
  }
  return text;
}

function essentialCopies({ copies, quorums }: DatasetScene, at: Instant): HeldCopy[] {
  const named = new Set(quorums.flatMap(({ members, voters = [] }) => [...members, ...voters]));
  for (const { copy } of copies) for (const id of copy.needs ?? []) named.add(id);
  const kept: HeldCopy[] = [];
  const alike = new Map<string, HeldCopy[]>();
  const locked = ({ copy }: HeldCopy): boolean => (copy.lockedUntil ?? -Infinity) > at;
  for (const held of copies) {
    if (!isRestorePoint(held.copy) || named.has(held.copy.id)) {
      kept.push(held);
      continue;
    }
    const key = traitsOf(held.copy);
    const newest = alike.get(key) ?? [];
    alike.set(key, newest);
    const index = newest.findIndex(
      (rival) =>
        rival.doubt === held.doubt && rival.unusable === held.unusable && locked(rival) === locked(held),
    );
    if (index < 0) newest.push(held);
    else if ((held.copy.dataTime ?? 0) > (newest[index]?.copy.dataTime ?? 0)) newest[index] = held;
  }
  return kept.concat(...alike.values()).sort((a, b) => (a.copy.id < b.copy.id ? -1 : 1));
}

/**
 * Of restore points that share every fate, only the newest can decide exposure. Dropping the rest makes
 * history much cheaper to judge. Reach and cadence need them all.
 */
export function essentialScene(scene: Scene): Scene {
  const datasets = scene.datasets.map((dataset) => ({
    ...dataset,
    copies: essentialCopies(dataset, scene.at),
  }));
  return { ...scene, datasets };
}
