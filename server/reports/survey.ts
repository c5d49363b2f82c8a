import { setImmediate as breathe } from 'node:timers/promises';
import { safely } from '../fleet/moment';
import { loadSubjects, type LoadedSubject } from '../fleet/subjects';
import { talliesOver } from '../fleet/tallies';
import type { WorkloadIdentity } from '../fleet/views';
import { assess } from '../model/assess';
import { groupBy } from '../model/collections';
import type { Tally } from '../model/tally';
import type { Instant, Span } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { protectionsOf, type Protections } from './checks';
import { conductOf, outcomeOf, timesOf, type Conduct } from './conduct';
import type { Outcome, ReportBreach, ReportWorkload, Times } from './document';
import { belongs, candidatesFor, type Scope } from './scope';
import { workloadPath } from './wording';
import { iso, workloadRow } from './workload-row';

const BATCH_SIZE = 25;

export interface Share extends Times {
  name: string | null;
  outcome: Outcome;
}

/** All that a report keeps of one workload. */
export interface Surveyed {
  row: ReportWorkload;
  protections: Protections;
  terms: Tally['terms'];
  breaches: ReportBreach[];
  /** One for each of the period's days. */
  days: Times[];
  tiers: Share[];
  applications: Share[];
}

export interface Survey {
  workloads: Surveyed[];
  previous: (Times & { outcome: Outcome })[];
}

export interface SurveyPlan {
  scope: Scope;
  period: Span;
  previous: Span;
  days: Span[];
  /** By cluster. */
  monitoredSince: Map<string, Instant | null>;
  now: Instant;
}

function sharesOf({ terms, stretches }: Conduct, key: 'tier' | 'application'): Share[] {
  const judged = groupBy(stretches, (stretch) => stretch.terms[key]);
  return [...new Set(terms.map((span) => span.terms[key]))].map((name) => {
    const own = judged.get(name) ?? [];
    return { name, ...timesOf(own), outcome: outcomeOf(own) };
  });
}

function breachesOf(
  workload: WorkloadIdentity,
  conduct: Conduct,
  before: Conduct,
  period: Span,
): ReportBreach[] {
  return conduct.breaches.map(({ from, until, scenario, peakSeconds, totalLoss, cause }) => ({
    workloadId: workload.id,
    workload: workloadPath(workload),
    from: iso(from),
    to: iso(until),
    seconds: (until - from) / 1000,
    beganEarlier: before.breaches.at(-1)?.until === from,
    ongoing: until === period.until,
    scenario,
    peakSeconds,
    totalLoss,
    cause,
  }));
}

async function surveyBatch(db: OrgDb, batch: WorkloadIdentity[], plan: SurveyPlan): Promise<Survey> {
  const survey: Survey = { workloads: [], previous: [] };
  const { scope, period, now } = plan;
  const ids = batch.map(({ id }) => id);
  const atTheEnd = new Map<string, LoadedSubject>();
  const onLoaded = (loaded: LoadedSubject, { until }: Span): void => {
    if (until === period.until) atTheEnd.set(loaded.workload.id, loaded);
  };
  const [present, past] = await Promise.all([
    talliesOver(db.sql, ids, period, now, { onLoaded }),
    talliesOver(db.sql, ids, plan.previous, now, { timesOnly: true }),
  ]);
  const included = new Map<string, { conduct: Conduct; before: Conduct; from: Instant }>();
  for (const id of ids) {
    const [conduct, before] = [conductOf(present.get(id) ?? []), conductOf(past.get(id) ?? [])];
    if (belongs(scope, before.terms))
      survey.previous.push({ ...timesOf(before.stretches), outcome: before.outcome });
    const from = (conduct.terms.at(-1)?.until ?? 0) - 1;
    if (belongs(scope, conduct.terms)) included.set(id, { conduct, before, from });
    await breathe();
  }
  const lacking = [...included]
    .map(([id, { from }]) => ({ id, from }))
    .filter(({ id, from }) => from < (atTheEnd.get(id)?.from ?? Infinity));
  if (lacking.length > 0)
    for (const loaded of await loadSubjects(db.sql, lacking, period.until))
      atTheEnd.set(loaded.workload.id, loaded);
  for (const [id, { conduct, before, from }] of included) {
    const loaded = atTheEnd.get(id);
    if (!loaded) continue;
    const { workload } = loaded;
    // Its status is not read, so no earlier standing need be carried.
    const last = safely(loaded, (subject) => assess(subject, from));
    const protections = protectionsOf(last);
    const monitoredSince = plan.monitoredSince.get(workload.cluster) ?? Infinity;
    survey.workloads.push({
      row: workloadRow({ workload, conduct, last, protections, monitoredSince }, period),
      protections,
      terms: conduct.terms,
      breaches: breachesOf(workload, conduct, before, period),
      days: plan.days.map((day) => timesOf(conduct.stretches, day)),
      tiers: sharesOf(conduct, 'tier'),
      applications: sharesOf(conduct, 'application'),
    });
    await breathe();
  }
  return survey;
}

/** Goes through a scope a batch at a time, and gives other requests a turn after each workload. */
export async function surveyScope(
  db: OrgDb,
  plan: SurveyPlan,
  onProgress?: (share: number) => Promise<void>,
): Promise<Survey> {
  const candidates = await candidatesFor(db, plan.scope);
  const parts: Survey[] = [];
  let next = 0;
  const lane = async (): Promise<void> => {
    for (let index = next++; index * BATCH_SIZE < candidates.length; index = next++) {
      await onProgress?.((index * BATCH_SIZE) / candidates.length);
      parts[index] = await surveyBatch(
        db,
        candidates.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
        plan,
      );
    }
  };
  // The database fetches for one lane while the other works.
  await Promise.all([lane(), lane()]);
  return {
    workloads: parts.flatMap((part) => part.workloads),
    previous: parts.flatMap((part) => part.previous),
  };
}
