import { reassess, type Reassessment } from '../fleet/timers';
import { workloadKey } from '../fleet/workload-key';
import { CLOCK_TOLERANCE_MS } from '../model/facts';
import type { Instant } from '../model/vocabulary';
import type { OrgDb, Sql } from '../platform/database';
import { ensureDayPartition } from '../platform/partitions';
import { parseInput } from '../platform/validation';
import { correctionFor, measuredSkew, observedAtOf } from './clock';
import { rewriteContact } from './contact-store';
import { rewriteFacts } from './fact-store';
import { namedIn, stepsOf, type Entry, type Header } from './fold';
import { appendToJournal, correctionOfSibling, replayAround } from './journal';
import { storeLag } from './lag-store';
import { readReport, type ReportContent } from './read-report';
import { envelopeSchema, type Envelope, type Receipt } from './report-schema';
import { lockReporter, recordNewest, recordOutcome, type Reporter } from './reporter-store';
import { workloadIds } from './workload-ids';

/** The most by which a clock correction can differ from the skew that was measured. */
const CORRECTION_SLACK_MS = 60_000;

interface Arrival {
  clusterId: string;
  reporter: Reporter;
  envelope: Envelope;
  entry: Entry;
  content: ReportContent;
  now: Instant;
}

/** Stores one report for good, or else nothing of it. */
export async function ingestReport(
  db: OrgDb,
  clusterId: string,
  body: unknown,
  now: Instant,
): Promise<Receipt> {
  const envelope = parseInput(envelopeSchema, body);
  const skewSeconds = measuredSkew(envelope, now);
  const roughly = observedAtOf(envelope, skewSeconds);
  const days = new Set(
    [-1, 1].map((side) => new Date(roughly + side * CORRECTION_SLACK_MS).setUTCHours(0, 0, 0, 0)),
  );
  for (const day of days) await ensureDayPartition('lag_sample', day);

  return db.transaction(async (sql) => {
    const reporter = await lockReporter(sql, clusterId, envelope.reporter);
    const reportedAt = Date.parse(envelope.observedAt);
    const sibling = envelope.part && (await correctionOfSibling(sql, reporter.id, reportedAt));
    const correctionSeconds = sibling ?? correctionFor(skewSeconds, reporter.correctionSeconds);
    const clock = { observedAt: observedAtOf(envelope, correctionSeconds), correctionSeconds };
    const content = readReport(envelope, clock);
    const header = headerOf(envelope, content);
    const entry: Entry = { id: envelope.id, ...clock, header, statements: content.statements };

    const duplicate = !(await appendToJournal(sql, reporter.id, entry));
    const applied = duplicate
      ? undefined
      : await apply(sql, { clusterId, reporter, envelope, entry, content, now });
    const missing = await recordOutcome(sql, reporter.id, correctionSeconds, {
      factsChanged: !!applied?.factsChanged,
    });
    const morePartsComing = (envelope.part?.index ?? 0) < (envelope.part?.count ?? 0);
    const sendComplete = !morePartsComing && (missing || !!applied?.needsConfirming);
    return { duplicate, sendComplete, skewSeconds, rejected: content.rejected };
  });
}

function headerOf(envelope: Envelope, { nameless }: ReportContent): Header {
  const { sequence, part, complete, intervalSeconds } = envelope;
  const failures = envelope.sources
    .filter((source) => !source.ok)
    .map(({ name, error, workloads }) => ({
      name,
      error,
      workloads: workloads?.length ? workloads.map(workloadKey) : undefined,
    }));
  return {
    reportedAt: Date.parse(envelope.observedAt),
    sequence,
    part,
    complete,
    nameless,
    intervalSeconds,
    failures,
  };
}

async function apply(
  sql: Sql,
  arrival: Arrival,
): Promise<{ factsChanged: boolean; needsConfirming: boolean }> {
  const { clusterId, reporter, envelope, entry, content, now } = arrival;
  const at = entry.observedAt;
  const { previous, entries, until } = await replayAround(sql, reporter.id, entry);
  const steps = stepsOf(entries, previous?.header.sequence);
  const late = at <= (reporter.lastObservedAt ?? -Infinity);

  const named = steps.flatMap((step) => namedIn(step.statements));
  const withAllOthers = late || steps.some((step) => step.complete || step.gap);
  const ids = await workloadIds(
    sql,
    clusterId,
    [...new Set([...named, ...content.lag.map((line) => line.workload)])],
    { withAllOthers },
  );
  const affected = withAllOthers ? ids : new Map(named.map((key) => [key, ids.get(key) ?? '']));
  const changed = await rewriteFacts(sql, reporter.id, affected, { from: at, until }, steps);
  const factsChanged = changed.size > 0;

  const lines = content.lag.map((line) => ({ ...line, workloadId: ids.get(line.workload) ?? '' }));
  await storeLag(sql, reporter.id, entry, lines);
  for (const { workloadId, points } of lines) {
    changed.set(
      workloadId,
      Math.min(changed.get(workloadId) ?? at, at + Math.floor((points[0] ?? 0) * 1000)),
    );
  }

  const lastOfMoment = steps.findLast((step) => step.at === at);
  const next = steps.find((step) => step.at > at)?.at ?? until;
  const contactChanged = !!lastOfMoment && (await rewriteContact(sql, reporter.id, lastOfMoment, next));
  if (next === Infinity && lastOfMoment?.last === entry)
    await recordNewest(sql, reporter.id, envelope, entry);

  // This report settles what happened to lag since the one before it.
  const since = (previous?.observedAt ?? at) - CLOCK_TOLERANCE_MS;
  const others: Reassessment['others'] = late || contactChanged || reporter.lapsed ? 'all' : 'following-lag';
  await reassess(sql, now, { clusterId, since, workloads: changed, others });

  const recovered = previous?.header.failures.some(
    ({ name }) => !entry.header.failures.some((each) => each.name === name),
  );
  const unintroduced = !previous && (envelope.sequence ?? 0) > 1;
  return { factsChanged, needsConfirming: !late && !envelope.complete && (!!recovered || unintroduced) };
}
