import { withAnswers } from './answers';
import { copySpans, whyUnusable, type CopySpan } from './copy-spans';
import type { Contact, Copy, Dataset, Fact, History, Quorum, WorkloadMeta } from './facts';
import { lagCurve, type LagPiece } from './lag-curve';
import { recoveryTimer, type Circumstances, type Way } from './recovery-time';
import type { Rto, Subject } from './results';
import { hasTarget, type Target } from './target';
import { covers, type Instant, type Span } from './vocabulary';

export interface HeldCopy {
  copy: Copy;
  reporter: string;
  /** Why the evidence for it can't be trusted at this moment. */
  doubt: string | null;
  unusable: string | null;
  futureDated: boolean;
}

export interface DatasetScene extends Omit<Dataset, 'quorums'> {
  copies: HeldCopy[];
  /** Only those that rest on sound evidence. */
  quorums: Quorum[];
}

/** A workload as it stands between two changes. */
export interface Scene {
  at: Instant;
  meta: WorkloadMeta;
  target: Target;
  datasets: DatasetScene[];
  /** Each reason why a copy may exist that is not known of. */
  blindSpots: { code: string; message: string }[];
  contacts: Contact[];
  vanishedAt: Instant | null;
  curve(reporter: string, key: string): LagPiece[];
  recoveryTime(way: Way, circumstances: Omit<Circumstances, 'assumptions'>): Rto;
}

export interface SceneReader {
  /** Null where the workload does not exist. Quickest when called with rising times. */
  at(at: Instant): Scene | null;
  /** The first moment after `at` when the scene may differ. */
  nextChange(at: Instant, options?: { assumeContact: boolean }): Instant;
}

const DOUBTS = {
  invalid: 'Its last report could not be read',
  'missing-report': 'A report went missing, and may have changed it',
  unlisted: 'It is no longer listed, and a failing source leaves open whether it is gone',
  unconfirmed: 'A source has not confirmed its copies since it failed',
} as const;

const readers = new WeakMap<Subject, SceneReader>();

export function sceneReader(subject: Subject): SceneReader {
  const reader = readers.get(subject) ?? createReader(subject);
  readers.set(subject, reader);
  return reader;
}

function createReader({ history, targets, assumptions }: Subject): SceneReader {
  const copies = copySpans(history.facts).map((span) => ({
    ...span,
    copy: withAnswers(span.copy, history.answers),
  }));
  const others = history.facts.filter((fact) => fact.claim.type !== 'copy');
  const listings = others.filter((fact) => fact.claim.type === 'workload');
  const [copiesAt, factsAt, contactsAt] = [sweep(copies), sweep(others), sweep(history.contacts)];
  const curve = curveCache(history);
  const recoveryTime = recoveryTimer(assumptions);
  const edges = sortedTimes([
    ...[...copies, ...others].flatMap(({ from, until }) => [from, until]),
    ...copies.flatMap(({ copy }) => [copy.dataTime, copy.usableFrom, copy.usableUntil, copy.lockedUntil]),
    ...history.contacts.map((contact) => contact.from),
    ...history.retiredAt,
    ...targets.changes,
  ]);
  const lapses = sortedTimes(history.contacts.map((contact) => contact.until));

  function at(moment: Instant): Scene | null {
    const present = factsAt(moment);
    const listed = present.some((fact) => fact.claim.type === 'workload');
    const vanishedAt = listed ? null : lastEnd(listings, moment);
    if (vanishedAt === undefined) return null;
    const facts = vanishedAt === null ? present : others.filter((fact) => fact.until === vanishedAt);
    const meta = mergedMeta(facts);
    if (vanishedAt !== null) {
      const retired = history.retiredAt.some((time) => vanishedAt <= time && time <= moment);
      if (retired || !hasTarget(targets.at(meta, vanishedAt))) return null;
    }
    const held =
      vanishedAt === null ? copiesAt(moment) : copies.filter((span) => span.listedUntil === vanishedAt);
    const contacts = contactsAt(moment);
    const evidence = weighEvidence(facts, contacts, vanishedAt !== null);
    return {
      at: moment,
      meta,
      target: targets.at(meta, moment),
      datasets: mergedDatasets(facts, held, evidence, moment),
      blindSpots: evidence.blindSpots,
      contacts: byAuthority(contacts.filter((contact) => evidence.reporters.has(contact.reporter))),
      vanishedAt,
      curve,
      recoveryTime,
    };
  }

  return {
    at,
    nextChange: (moment, options) =>
      Math.min(firstAfter(edges, moment), options?.assumeContact ? Infinity : firstAfter(lapses, moment)),
  };
}

interface Evidence {
  reporters: Set<string>;
  blindSpots: Scene['blindSpots'];
  doubt(reporter: string, source?: string): string | null;
}

function weighEvidence(facts: Fact[], contacts: Contact[], vanished: boolean): Evidence {
  const reporters = new Set(
    byAuthority(facts.filter((fact) => fact.claim.type === 'workload')).map((fact) => fact.reporter),
  );
  const blindSpots: Scene['blindSpots'] = [];
  const doubts = new Map<string, string>();
  const raise = (key: string, code: string, message: string): void => {
    blindSpots.push({ code, message });
    if (!doubts.has(key)) doubts.set(key, message);
  };
  for (const reporter of reporters) {
    const contact = contacts.find((candidate) => candidate.reporter === reporter);
    if (vanished) raise(reporter, 'vanished', 'The workload has vanished from its cluster');
    else if (!contact)
      raise(reporter, 'silent', `${reporter === 'agent' ? 'The agent' : `Reporter ${reporter}`} is silent`);
    const stated = facts
      .flatMap((fact) => (fact.reporter === reporter && fact.claim.type === 'doubt' ? [fact.claim] : []))
      .sort((a, b) => (`${a.cause} ${a.source}` < `${b.cause} ${b.source}` ? -1 : 1));
    for (const { cause, source, detail } of stated) {
      if (source === undefined) raise(reporter, cause, withDetail(DOUBTS[cause], detail));
      else if (!contact?.failures.some(({ name }) => name === source))
        raise(`${reporter}\0${source}`, cause, withDetail(DOUBTS[cause], source));
    }
    for (const { name, error } of contact?.failures ?? []) {
      raise(`${reporter}\0${name}`, 'source-failed', withDetail(`Source ${name} can't be read`, error));
    }
  }
  const doubt = (reporter: string, source?: string): string | null => {
    if (doubts.size === 0) return null;
    // A copy that names no source may have come from any of them.
    const prefix = `${reporter}\0`;
    const key =
      source === undefined ? [...doubts.keys()].find((name) => name.startsWith(prefix)) : prefix + source;
    return doubts.get(reporter) ?? doubts.get(key ?? reporter) ?? null;
  };
  return { reporters, blindSpots, doubt };
}

const withDetail = (message: string, detail?: string): string =>
  detail ? `${message} (${detail})` : message;

/** The agent first, as it sees the cluster itself. */
function byAuthority<T extends { reporter: string }>(items: T[]): T[] {
  const rank = ({ reporter }: T): string => (reporter === 'agent' ? '' : reporter);
  return items.toSorted((a, b) => (rank(a) < rank(b) ? -1 : Number(rank(a) > rank(b))));
}

function mergedMeta(facts: Fact[]): WorkloadMeta {
  const metas = byAuthority(facts).flatMap(({ claim }) => (claim.type === 'workload' ? [claim.meta] : []));
  return metas.reduce((first, later) => ({
    labels: { ...later.labels, ...first.labels },
    annotations: { ...later.annotations, ...first.annotations },
    namespaceAnnotations: { ...later.namespaceAnnotations, ...first.namespaceAnnotations },
    findings: [...(first.findings ?? []), ...(later.findings ?? [])],
  }));
}

function mergedDatasets(facts: Fact[], spans: CopySpan[], evidence: Evidence, at: Instant): DatasetScene[] {
  const datasets = new Map<string, DatasetScene>();
  const spansOf = new Map<string, CopySpan[]>();
  for (const span of spans) {
    const key = `${span.reporter}\0${span.datasetId}`;
    if (!spansOf.get(key)?.push(span)) spansOf.set(key, [span]);
  }
  for (const { reporter, claim } of byAuthority(facts)) {
    if (claim.type !== 'dataset') continue;
    const { id, sizeBytes, schedules = [], recovery, quorums = [] } = claim.dataset;
    const merged = datasets.get(id) ?? { id, copies: [], quorums: [] };
    datasets.set(id, merged);
    merged.sizeBytes ??= sizeBytes;
    merged.recovery ??= recovery;
    merged.schedules = [...(merged.schedules ?? []), ...schedules];
    const own = (spansOf.get(`${reporter}\0${id}`) ?? []).map(({ copy, futureDated }) => ({
      copy,
      reporter,
      futureDated,
      doubt: evidence.doubt(reporter, copy.source),
      unusable: whyUnusable(copy, futureDated, at),
    }));
    const doubted = (member: string): boolean =>
      own.some((held) => held.copy.id === member && held.doubt !== null);
    if (evidence.doubt(reporter, '') === null) {
      merged.quorums.push(...quorums.filter((quorum) => !quorum.members.some(doubted)));
    }
    // Where reporters list the same copy, the first one's word stands.
    const taken = new Set(merged.copies.map((held) => held.copy.id));
    merged.copies.push(...own.filter((held) => !taken.has(held.copy.id)));
  }
  for (const dataset of datasets.values()) dataset.copies.sort((a, b) => (a.copy.id < b.copy.id ? -1 : 1));
  return [...datasets.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}

function curveCache(history: History): Scene['curve'] {
  const curves = new Map<string, LagPiece[]>();
  return (reporter, key) => {
    const cacheKey = `${reporter}\0${key}`;
    const curve =
      curves.get(cacheKey) ??
      lagCurve(
        history.lag.find((series) => series.reporter === reporter && series.key === key)?.reports ?? [],
        history.contacts.filter((contact) => contact.reporter === reporter),
      );
    curves.set(cacheKey, curve);
    return curve;
  };
}

function lastEnd(spans: Span[], at: Instant): Instant | undefined {
  const ends = spans.map((span) => span.until).filter((until) => until <= at);
  return ends.length > 0 ? Math.max(...ends) : undefined;
}

/** Finds the spans that cover a moment without looking at all of them each time. */
function sweep<T extends Span>(spans: T[]): (at: Instant) => T[] {
  const sorted = spans.toSorted((a, b) => a.from - b.from);
  let active: T[] = [];
  let next = 0;
  let cursor = -Infinity;
  return (at) => {
    if (at < cursor) [active, next] = [[], 0];
    cursor = at;
    const started = next;
    while ((sorted[next]?.from ?? Infinity) <= at) next += 1;
    active = active.concat(sorted.slice(started, next)).filter((span) => covers(span, at));
    return active;
  };
}

function sortedTimes(times: (Instant | undefined)[]): Float64Array {
  return Float64Array.from(new Set(times.filter((time) => time !== undefined))).sort();
}

function firstAfter(times: Float64Array, at: Instant): Instant {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((times[middle] ?? Infinity) <= at) low = middle + 1;
    else high = middle;
  }
  return times[low] ?? Infinity;
}
