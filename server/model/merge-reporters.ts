import { groupBy } from './collections';
import { whyUnusable, type CopySpan } from './copy-spans';
import { byAuthority, type Evidence } from './evidence';
import type { Fact, WorkloadMeta } from './facts';
import type { DatasetScene, HeldCopy } from './scene';
import type { Instant } from './vocabulary';

export function mergedMeta(facts: Fact[]): WorkloadMeta {
  const metas = byAuthority(facts).flatMap(({ claim }) => (claim.type === 'workload' ? [claim.meta] : []));
  return metas.reduce((first, later) => ({
    labels: { ...later.labels, ...first.labels },
    annotations: { ...later.annotations, ...first.annotations },
    namespaceAnnotations: { ...later.namespaceAnnotations, ...first.namespaceAnnotations },
    findings: [...(first.findings ?? []), ...(later.findings ?? [])],
  }));
}

export function mergedDatasets(
  facts: Fact[],
  spans: CopySpan[],
  evidence: Evidence,
  at: Instant,
): DatasetScene[] {
  const datasets = new Map<string, DatasetScene>();
  const spansOf = groupBy(spans, (span) => `${span.reporter}\0${span.datasetId}`);
  const hold = ({ copy, reporter, futureDated }: CopySpan): HeldCopy => ({
    copy,
    reporter,
    futureDated,
    doubt:
      evidence.doubt(reporter, copy.source) ??
      (copy.storage?.source ? evidence.doubt(reporter, copy.storage.source) : null),
    unusable: whyUnusable(copy, futureDated, at),
  });
  for (const { reporter, claim } of byAuthority(facts)) {
    if (claim.type !== 'dataset') continue;
    const { id, sizeBytes, createdAt, schedules = [], recovery, quorums = [] } = claim.dataset;
    const merged = datasets.get(id) ?? { id, copies: [], quorums: [] };
    datasets.set(id, merged);
    merged.sizeBytes ??= sizeBytes;
    merged.recovery ??= recovery;
    merged.schedules = [...(merged.schedules ?? []), ...schedules];
    const own = spansOf.get(`${reporter}\0${id}`)?.map(hold) ?? [];
    spansOf.delete(`${reporter}\0${id}`);
    const doubted = (member: string): boolean =>
      own.some((held) => held.copy.id === member && held.doubt !== null);
    if (evidence.doubt(reporter, '') === null) {
      merged.quorums.push(...quorums.filter((quorum) => !quorum.members.some(doubted)));
    }
    addCopies(merged, own);
    merged.createdAt ??= createdAt;
  }
  // A restore point counts from when it was usable, which may be before its reporter first spoke.
  for (const key of [...spansOf.keys()].sort()) {
    const early = spansOf.get(key) ?? [];
    const dataset = early[0] && datasets.get(early[0].datasetId);
    if (dataset) addCopies(dataset, early.map(hold));
  }
  for (const dataset of datasets.values()) dataset.copies.sort((a, b) => (a.copy.id < b.copy.id ? -1 : 1));
  return [...datasets.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Where reporters list the same copy, or each a primary, the first one's word stands. */
function addCopies(dataset: DatasetScene, added: HeldCopy[]): void {
  const primary = dataset.copies.find(
    ({ copy, reporter }) => copy.kind === 'primary' && reporter === 'agent',
  );
  const aliases = new Set(
    primary ? added.filter(({ copy }) => copy.kind === 'primary').map(({ copy }) => copy.id) : [],
  );
  const taken = new Set([...aliases, ...dataset.copies.map(({ copy }) => copy.id)]);
  for (const held of added.filter(({ copy }) => !taken.has(copy.id))) {
    // Only the reporter that saw the data being made can know that it was restored from an older copy.
    if ((held.copy.dataTime ?? Infinity) < (dataset.createdAt ?? -Infinity))
      held.unusable ??= 'it is older than this volume, so it holds the data of an earlier one';
    const needs = primary && held.copy.needs?.map((id) => (aliases.has(id) ? primary.copy.id : id));
    dataset.copies.push(needs ? { ...held, copy: { ...held.copy, needs } } : held);
  }
}
