import { isRestorePoint } from '../model/facts';
import { lagAt, lagCurve } from '../model/lag-curve';
import { promotionsIn } from '../model/promotions';
import type { ExposureSegment } from '../model/results';
import { exposureSegments, extend, totalsOf, type StandingSpan } from '../model/timeline';
import { worseStanding } from '../model/verdict';
import { covers, type Instant, type Scenario, type Span } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { loadFor, safely } from './moment';
import type { LoadedSubject } from './subjects';
import { thinned } from './thinning';
import type { ExposureHistory, ExposurePoint, LagHistory, Sparkline } from './views';
import { requireSubject } from './workload-detail';

const DAY_MS = 86_400_000;
const LONGEST_WINDOW_DAYS = 400;
const SPARKLINE_BUCKETS = 48;
const MOST_RESTORE_POINTS = 2000;

export interface Window {
  from?: Instant;
  to?: Instant;
}

/** The last day by default. The future has no history, so a window ends now at the latest. */
function spanOf({ from, to }: Window, now: Instant): Span {
  if (from !== undefined && from >= (to ?? now)) {
    throw new AppError('invalid', `from must be before ${to === undefined ? 'now' : 'to'}.`, 'from');
  }
  const until = Math.min(to ?? now, now);
  if (until - (from ?? until) > LONGEST_WINDOW_DAYS * DAY_MS) {
    throw new AppError('invalid', `A window is at most ${LONGEST_WINDOW_DAYS} days long.`, 'from');
  }
  return { from: Math.min(from ?? until - DAY_MS, until), until };
}

function segmentsOver(loaded: LoadedSubject, scenario: Scenario, span: Span): ExposureSegment[] {
  const { from, carried } = loaded;
  return safely(loaded, (subject) => {
    const lead = exposureSegments(subject, scenario, { from, until: span.from }, carried).at(-1);
    return exposureSegments(
      subject,
      scenario,
      span,
      from < span.from ? { [scenario]: lead?.standing } : carried,
    );
  });
}

export async function exposureHistory(
  db: OrgDb,
  query: Window & { id: string; scenario: Scenario },
  now: Instant,
): Promise<ExposureHistory> {
  const span = spanOf(query, now);
  const loaded = await requireSubject(db, query.id, span.from, span.until);
  const segments = segmentsOver(loaded, query.scenario, span);

  const points: ExposurePoint[] = [];
  const spans: StandingSpan[] = [];
  const targets: ExposureHistory['targets'] = [];
  let monitoredMs = 0;
  for (const segment of segments) {
    const { from, until, exposure, targetSeconds } = segment;
    const reached = points.at(-1)?.at ?? from;
    if (reached < from) points.push({ at: reached, seconds: null }, { at: from, seconds: null });
    points.push({ at: from, seconds: exposure?.[0] ?? null }, { at: until, seconds: exposure?.[1] ?? null });
    extend(spans, segment);
    const target = targets.at(-1);
    if (target?.until === from && target.seconds === targetSeconds) target.until = until;
    else if (targetSeconds !== null) targets.push({ from, until, seconds: targetSeconds });
    monitoredMs += until - from;
  }
  return {
    from: span.from,
    to: span.until,
    ...totalsOf(segments),
    unmonitoredSeconds: (span.until - span.from - monitoredMs) / 1000,
    points: thinned(points),
    spans,
    targets,
    restorePoints: restorePointsIn(loaded, span),
    promotions: promotionsIn(loaded.subject.history.facts, span),
  };
}

function restorePointsIn({ subject }: LoadedSubject, span: Span): ExposureHistory['restorePoints'] {
  const points = new Map<string, ExposureHistory['restorePoints'][number]>();
  for (const { claim } of subject.history.facts) {
    if (claim.type !== 'copy' || !isRestorePoint(claim.copy)) continue;
    const { id, kind, dataTime, usableFrom } = claim.copy;
    if (dataTime === undefined || usableFrom === undefined || !covers(span, dataTime)) continue;
    points.set(`${dataTime} ${id}`, { copyId: id, kind, dataTime });
  }
  return [...points.values()]
    .sort((a, b) => a.dataTime - b.dataTime || a.copyId.localeCompare(b.copyId))
    .slice(-MOST_RESTORE_POINTS);
}

/** Each live copy's lag, while it was listed and its reporter was in contact. */
export async function lagHistory(
  db: OrgDb,
  query: Window & { id: string },
  now: Instant,
): Promise<LagHistory[]> {
  const span = spanOf(query, now);
  const { history } = (await requireSubject(db, query.id, span.from, span.until)).subject;
  return history.lag
    .toSorted((a, b) => a.key.localeCompare(b.key))
    .flatMap(({ reporter, key, reports }) => {
      const [datasetId = '', copyId = '', storageReplica] = JSON.parse(key) as string[];
      const listed = history.facts.filter(
        ({ claim, ...fact }) =>
          fact.reporter === reporter &&
          claim.type === 'copy' &&
          claim.datasetId === datasetId &&
          claim.copy.id === copyId,
      );
      const contacts = history.contacts.filter((contact) => contact.reporter === reporter);
      const vouched = overlaps(overlaps([span], listed), contacts);
      const points: ExposurePoint[] = [];
      for (const { piece, from, until } of overlaps(
        lagCurve(reports, contacts).map((piece) => ({ piece, ...piece })),
        vouched,
      )) {
        if (piece.futureDated) continue;
        const reached = points.at(-1)?.at ?? from;
        if (reached < from) points.push({ at: reached, seconds: null });
        for (const at of [from, until])
          points.push({ at, seconds: Math.round(lagAt(piece, at) * 1000) / 1000 });
      }
      return points.length > 0
        ? [{ datasetId, copyId: storageReplica ?? copyId, points: thinned(points, 1500) }]
        : [];
    });
}

/** The parts of `spans` that `within` covers, in order. Neither list may overlap itself. */
function overlaps<T extends Span>(spans: T[], within: Span[]): T[] {
  const covers = within.toSorted((a, b) => a.from - b.from);
  const parts: T[] = [];
  let first = 0;
  for (const span of spans) {
    while ((covers[first]?.until ?? Infinity) <= span.from && first < covers.length) first += 1;
    for (
      let index = first, cover = covers[index];
      cover && cover.from < span.until;
      cover = covers[(index += 1)]
    ) {
      parts.push({
        ...span,
        from: Math.max(span.from, cover.from),
        until: Math.min(span.until, cover.until),
      });
    }
  }
  return parts;
}

export async function sparklines(db: OrgDb, ids: string[], now: Instant): Promise<Sparkline[]> {
  const worst = await db.sql<{ id: string; scenario: Scenario }>(
    `SELECT workload_id AS id, summary ->> 'worstScenario' AS scenario FROM assessment
     WHERE organisation_id = $1 AND workload_id = ANY($2::uuid[])`,
    [ids],
  );
  const span = { from: now - DAY_MS, until: now };
  const bucketMs = DAY_MS / SPARKLINE_BUCKETS;
  return (
    await loadFor(
      db.sql,
      worst.map(({ id }) => id),
      span.from,
      span.until,
    )
  ).map((loaded, position) => {
    const scenario = worst[position]?.scenario ?? 'pod';
    const buckets = Array.from({ length: SPARKLINE_BUCKETS }, (): Sparkline['buckets'][number] => ({
      peakSeconds: null,
      standing: null,
    }));
    for (const { from, until, standing, exposure } of segmentsOver(loaded, scenario, span)) {
      const first = Math.floor((from - span.from) / bucketMs);
      buckets.slice(first, Math.ceil((until - span.from) / bucketMs)).forEach((bucket, offset) => {
        bucket.standing = worseStanding(bucket.standing ?? standing, standing);
        if (!exposure) return;
        const start = span.from + (first + offset) * bucketMs;
        const valueAt = (at: Instant): number =>
          exposure[0] + ((exposure[1] - exposure[0]) * (at - from)) / (until - from);
        const peak = Math.max(valueAt(Math.max(from, start)), valueAt(Math.min(until, start + bucketMs)));
        bucket.peakSeconds = Math.max(bucket.peakSeconds ?? 0, Math.ceil(peak));
      });
    }
    return { workloadId: loaded.workload.id, scenario, buckets };
  });
}
