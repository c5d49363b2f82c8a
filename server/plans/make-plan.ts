import { z } from 'zod';
import { loadAssumptions } from '../fleet/assumptions';
import { assessmentsAt } from '../fleet/moment';
import type { LoadedSubject } from '../fleet/subjects';
import type { Assessment } from '../model/results';
import type { Instant } from '../model/vocabulary';
import { handOver } from '../planner/handover';
import { completeInputs, contradictionIn, planRequestSchema, type PlanRequest } from '../planner/inputs';
import { insightsOf } from '../planner/insights';
import { makePlan } from '../planner/plan';
import type { Insights, Option, Plan, PlanContext } from '../planner/plan-types';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { withoutNulls } from '../platform/validation';
import { measuredLosses } from './benchmark-readings';
import { measuredInputs, type Measured } from './measured-inputs';
import { loadPrices } from './prices';
import { loadSurroundings } from './surroundings';
import type { Handouts, PlanAnswer } from './views';
import { todayUnder } from './what-if';

/** A null is a value that is not set. */
export const requestSchema = z.preprocess(withoutNulls, planRequestSchema) as z.ZodType<
  PlanRequest,
  z.input<typeof planRequestSchema>
>;

export type Monitored = LoadedSubject & { assessment: Assessment };

export async function findMonitored(db: OrgDb, id: string, now: Instant): Promise<Monitored | undefined> {
  for await (const monitored of assessmentsAt(db.sql, [id], now)) return monitored;
  return undefined;
}

export async function requireMonitored(db: OrgDb, id: string, now: Instant): Promise<Monitored> {
  const monitored = await findMonitored(db, id, now);
  if (!monitored) throw new AppError('not-found', 'No such workload is reported.', 'workloadId');
  return monitored;
}

type Question = Omit<PlanAnswer, 'plan'> & { context: PlanContext };

function soundInputs(
  given: PlanRequest,
  measured?: Measured,
): Pick<Question, 'inputs' | 'origins' | 'notes'> {
  const { inputs, origins } = completeInputs(given, measured?.request);
  const fault = contradictionIn(inputs, origins);
  if (fault) throw new AppError('invalid', fault.message, fault.field);
  const notes = Object.entries(measured?.notes ?? {}).filter(([path]) => origins[path] === 'measured');
  return { inputs, origins, notes: Object.fromEntries(notes) };
}

/** Completes a request from what is measured and assumed, and refuses one that makes no sense. */
export async function questionOf(db: OrgDb, given: PlanRequest, now: Instant): Promise<Question> {
  const { book: prices } = await loadPrices(db);
  if (given.workloadId === undefined) {
    return {
      ...soundInputs(given),
      workload: null,
      context: { prices, assumptions: await loadAssumptions(db.sql) },
    };
  }
  const { workload, clusterId, subject, assessment } = await requireMonitored(db, given.workloadId, now);
  const placed = { ...workload, clusterId };
  const around = (await loadSurroundings(db, [placed], now))(placed);
  const measured = measuredInputs(subject, assessment, around);
  if (!given.targets && Object.keys(assessment.target.scenarios).length === 0) {
    const cause = assessment.target.faults[0]?.message ?? 'This workload has no target.';
    throw new AppError('invalid', `${cause} Give it a tier, or give targets to plan for.`, 'targets');
  }
  // A move to one's own premises leaves the cloud's disk behind.
  if (given.site?.provider === 'on-prem' && measured.request.site?.disk === 'provider')
    delete measured.request.site.disk;
  const sound = soundInputs(given, measured);
  return {
    ...sound,
    workload: { ...workload, status: assessment.status },
    context: {
      prices,
      assumptions: subject.assumptions,
      today: todayUnder(subject, assessment, given, sound.inputs),
      measuredLosses: measuredLosses(around.runs),
    },
  };
}

export async function planFor(db: OrgDb, request: PlanRequest, now: Instant): Promise<PlanAnswer> {
  const { context, ...question } = await questionOf(db, request, now);
  return { ...question, plan: makePlan(question.inputs, context) };
}

export async function insightsFor(db: OrgDb, request: PlanRequest, now: Instant): Promise<Insights> {
  const { inputs, context } = await questionOf(db, request, now);
  return insightsOf(inputs, context);
}

export function chosenOption({ options }: Plan, optionId: string): Option {
  const option = options.find(({ id }) => id === optionId);
  if (!option)
    throw new AppError('conflict', 'The plan no longer has this option. Choose again.', 'optionId');
  return option;
}

/** With no monitored workload, the files use stand-in names. */
export function handoutsOf(
  { inputs, workload }: Pick<PlanAnswer, 'inputs'> & { workload: { name: string; namespace: string } | null },
  option: Option,
): Handouts {
  return handOver(option, inputs, workload ?? { name: 'my-workload', namespace: 'default' });
}

export async function handoutsFor(
  db: OrgDb,
  { request, optionId }: { request: PlanRequest; optionId: string },
  now: Instant,
): Promise<Handouts> {
  const answer = await planFor(db, request, now);
  return handoutsOf(answer, chosenOption(answer.plan, optionId));
}
