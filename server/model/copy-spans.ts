import { CLOCK_TOLERANCE_MS, isRestorePoint, type Copy, type Fact } from './facts';
import type { Span } from './vocabulary';

/** A stretch over which one version of a copy is what the model sees. */
export interface CopySpan extends Span {
  reporter: string;
  datasetId: string;
  copy: Copy;
  /** When the reporter stopped listing this version. */
  listedUntil: number;
  futureDated: boolean;
}

/** A restore point counts from when it became usable, even if it was first reported later. */
export function copySpans(facts: Fact[]): CopySpan[] {
  const versions = new Map<string, CopySpan[]>();
  for (const { reporter, claim, from, until } of facts) {
    if (claim.type !== 'copy') continue;
    const { copy, datasetId } = claim;
    const key = `${reporter}\0${datasetId}\0${copy.id}\0${copy.dataTime}`;
    const span = { reporter, datasetId, copy, from, until, listedUntil: until, futureDated: false };
    const known = versions.get(key);
    if (known) known.push(span);
    else versions.set(key, [span]);
  }
  return [...versions.values()].flatMap(backdate);
}

function backdate(spans: CopySpan[]): CopySpan[] {
  spans.sort((a, b) => a.from - b.from);
  const [first] = spans;
  if (!first || !isRestorePoint(first.copy)) return spans;
  const futureDated = (first.copy.dataTime ?? 0) > first.from + CLOCK_TOLERANCE_MS;
  let usableUntil = -Infinity;
  spans.forEach((span, index) => {
    span.futureDated = futureDated;
    const { usableFrom } = span.copy;
    if (usableFrom === undefined) return;
    span.from = Math.min(span.from, Math.max(usableFrom, usableUntil));
    for (const pending of spans.slice(0, index)) pending.until = Math.min(pending.until, span.from);
    usableUntil = span.until;
  });
  return spans.filter((span) => span.from < span.until);
}

/** Why a copy can't be restored from at this moment, whatever fails. */
export function whyUnusable(copy: Copy, futureDated: boolean, at: number): string | null {
  if (copy.partial) return 'it may hold only some of the data';
  if (futureDated) return 'its data time was in the future when it was reported';
  if (at >= (copy.usableUntil ?? Infinity)) return 'it has expired';
  if (at < (copy.usableFrom ?? -Infinity)) return 'it is not usable yet';
  if (!isRestorePoint(copy)) return null;
  if (copy.usableFrom === undefined) return 'it is not usable yet';
  if (copy.dataTime === undefined) return 'its data time is not known';
  return at < copy.dataTime ? 'it is not usable yet' : null;
}
