import { formatDuration } from '../model/duration';
import type { Assessment, CopyState, ScenarioAssessment } from '../model/results';
import { isBreach, SCENARIOS, type Instant, type Scenario } from '../model/vocabulary';
import { ALERT_KINDS, type AlertKind } from './message';

/** One thing that is wrong with a workload. */
export interface Symptom {
  kind: AlertKind;
  scenario: Scenario | null;
  cause: string;
  /** Workloads in one cluster with the same kind and suspect may have one cause. */
  suspect: string;
}

/** What is remembered between assessments. */
export interface Memory {
  /** First live contact. What happened before it pages nobody. */
  heardAt: Instant;
  target: string;
  /** Datasets with a synchronous replica, or else when it was lost. */
  synchronous: Record<string, true | Instant>;
}

/** Breaches in the last `BURN_WINDOW_SECONDS`. */
export interface RecentBreaches {
  count: number;
  seconds: number;
}

export const BURN_WINDOW_SECONDS = 6 * 3600;
/** At six times the allowed rate, the window spends 5% of a month's budget. */
const BURN_RATE = 6;
/** One or two breaches speak for themselves. */
const BURN_LEAST_BREACHES = 3;
const BURN_RECHECK_MS = 600_000;
/** After this long without its synchronous replica, a dataset is taken to be meant that way. */
const FALLBACK_MS = 7 * 86_400_000;

/** A workload has at most one trouble in each slot: the worst. */
const SLOTS: AlertKind[][] = [
  ['vanished', 'unprotected', 'breached', 'fallback', 'early-warning'],
  ['silent', 'evidence-lost'],
  ['schedule'],
  ['burning'],
];
export const slotOf = (kind: AlertKind): number => SLOTS.findIndex((kinds) => kinds.includes(kind));
export const rankOf = (kind: AlertKind): number => ALERT_KINDS.indexOf(kind);

const BLIND_SPOTS = [
  'silent',
  'source-failed',
  'invalid',
  'missing-report',
  'unlisted',
  'unconfirmed',
  'bad-annotation',
];

export const isSilent = ({ findings }: Assessment): boolean => findings.some(({ code }) => code === 'silent');
const isBlind = ({ findings }: Assessment): boolean =>
  findings.some(({ code }) => BLIND_SPOTS.includes(code));

function winnerOf(
  { datasets }: Assessment,
  { datasetId, copyId }: ScenarioAssessment,
): CopyState | undefined {
  return datasets.find(({ id }) => id === datasetId)?.copies.find(({ id }) => id === copyId);
}

/** The seconds until exposure passes what a schedule that can't meet its target is designed for. Null if it can meet it. */
function withinDesignFor(assessment: Assessment, scenario: Scenario): number | null {
  const { designedRpoSeconds: designed, rpoSeconds, rpoGrows, rto, status } = assessment.scenarios[scenario];
  const { rpoSeconds: wanted = Infinity, rtoSeconds = Infinity } =
    assessment.target.scenarios[scenario] ?? {};
  const falls =
    designed !== null && wanted > 0 && designed > wanted && rpoGrows && (rto?.firm ?? 0) <= rtoSeconds;
  return falls && status !== 'unknown' ? designed * 1.05 + 60 - (rpoSeconds ?? 0) : null;
}

export function remember(assessment: Assessment, before: Memory | undefined): Memory {
  const { at, target, datasets } = assessment;
  const { scenarios, minReachSeconds, faults } = target;
  const key = JSON.stringify([
    SCENARIOS.map((scenario) => [scenarios[scenario]?.rpoSeconds, scenarios[scenario]?.rtoSeconds]),
    minReachSeconds,
    faults.length,
  ]);
  const synchronous = datasets.flatMap(({ id, copies }): [string, true | Instant][] => {
    const was = before && Object.hasOwn(before.synchronous, id) ? before.synchronous[id] : undefined;
    if (copies.some((copy) => copy.synchronous)) return [[id, true]];
    if (was === undefined) return [];
    if (isBlind(assessment)) return [[id, was]];
    const lostAt = was === true ? at : was;
    return at - lostAt < FALLBACK_MS && key === before?.target ? [[id, lostAt]] : [];
  });
  return { heardAt: before?.heardAt ?? at, target: key, synchronous: Object.fromEntries(synchronous) };
}

/** Everything that is wrong now, worst first, and when to look again if nothing else changes. */
export function symptomsOf(
  assessment: Assessment,
  memory: Memory,
  recent: RecentBreaches,
): { symptoms: Symptom[]; recheckAt: Instant } {
  const { at, scenarios, target, findings, status } = assessment;
  const symptoms: Symptom[] = [];
  let recheckAt = Infinity;
  const add = (kind: AlertKind, scenario: Scenario | null, cause: string, suspect = ''): void =>
    void symptoms.push({ kind, scenario, cause, suspect });
  if (assessment.vanishedAt !== null)
    add('vanished', null, 'It has a target, and is no longer in its cluster.');
  const silence = findings.find(({ code }) => code === 'silent');
  if (silence) add('silent', null, silence.message, silence.message);
  // What was last seen is old news, and may be history that is being replayed.
  if (symptoms.length > 0) return { symptoms, recheckAt };

  for (const scenario of SCENARIOS.filter((each) => target.scenarios[each])) {
    const result = scenarios[scenario];
    const winner = winnerOf(assessment, result);
    const suspect = winner ? `${winner.source} ${winner.kind}` : '';
    const margin = withinDesignFor(assessment, scenario);
    if (margin !== null && result.status !== 'met') {
      const [allowed, wanted] = [result.designedRpoSeconds, target.scenarios[scenario]?.rpoSeconds].map(
        (seconds) => formatDuration(seconds ?? 0),
      );
      add(
        'schedule',
        scenario,
        `The schedule can't meet this target: it allows a loss of ${allowed}, against ${wanted}.`,
        suspect,
      );
      if (margin > 0) recheckAt = Math.min(recheckAt, at + Math.ceil(margin * 1000));
    }
    if (isBreach(result.status) && (margin ?? 0) <= 0)
      add(result.status, scenario, result.explanation, suspect);
    if (result.nextCopyTooLate) add('early-warning', scenario, result.explanation, suspect);
  }
  if (status === 'unknown') {
    const blindSpot = findings.find(({ code }) => BLIND_SPOTS.includes(code));
    // Without its detail, which may differ from one workload to the next.
    const suspect =
      blindSpot?.code === 'source-failed'
        ? (blindSpot.message.split(' (')[0] ?? '')
        : (blindSpot?.code ?? '');
    add(
      'evidence-lost',
      assessment.worstScenario,
      blindSpot?.message ?? scenarios[assessment.worstScenario].explanation,
      suspect,
    );
  }
  for (const [dataset, lostAt] of Object.entries(memory.synchronous)) {
    if (lostAt === true || status === 'no-target') continue;
    add(
      'fallback',
      null,
      `Writes to ${dataset} no longer wait for a replica, so a failure can now lose some.`,
    );
    recheckAt = Math.min(recheckAt, lostAt + FALLBACK_MS);
  }
  const allowed = BURN_WINDOW_SECONDS * (1 - (target.objective ?? 0.999));
  if (
    recent.count >= BURN_LEAST_BREACHES &&
    recent.seconds > BURN_RATE * allowed &&
    status !== 'no-target' &&
    !symptoms.some(({ kind }) => kind === 'schedule')
  ) {
    const spent = `${recent.count} breaches in ${formatDuration(BURN_WINDOW_SECONDS)} add up to ${formatDuration(recent.seconds)}`;
    add('burning', null, `${spent}, where its objective allows ${formatDuration(allowed)}.`);
    recheckAt = Math.min(recheckAt, at + BURN_RECHECK_MS);
  }
  return { symptoms: symptoms.sort((a, b) => rankOf(a.kind) - rankOf(b.kind)), recheckAt };
}

/** Lost evidence never resolves an alert. */
export function cannotTellIfOver(open: Pick<Symptom, 'kind' | 'scenario'>, assessment: Assessment): boolean {
  if (open.kind === 'silent' || open.kind === 'vanished') return false;
  if (isSilent(assessment) || assessment.vanishedAt !== null) return true;
  const statuses = SCENARIOS.map((scenario) => assessment.scenarios[scenario].status);
  if (open.kind === 'evidence-lost') return statuses.includes('unknown');
  return open.scenario !== null && assessment.scenarios[open.scenario].status === 'unknown';
}
