import type { Design } from './design';
import { formatDuration } from './duration';
import { isRestorePoint } from './facts';
import { rewindsData } from './failure';
import { isBaseFor } from './survival';
import type { ScenarioTarget } from './target';
import type { OutcomeVerdict } from './verdict';
import type { Instant, Scenario } from './vocabulary';

/** The age of the oldest point that can be gone back to. */
export function reachOf({ outcome, readings }: OutcomeVerdict, at: Instant): number | null {
  const { failure } = outcome;
  // A replica or log whose lag was never measured may hold nothing.
  const survivors = outcome.survivors.filter(
    (held) => isRestorePoint(held.copy) || readings.some(({ option }) => option.held === held),
  );
  if (!rewindsData(failure.scenario) || survivors.length === 0) return null;
  const oldest = survivors.map(({ copy }) => {
    if (isRestorePoint(copy)) return copy.dataTime ?? at;
    if (copy.kind === 'replica') return at - (copy.delaySeconds ?? 0) * 1000;
    // A log that rests on a base reaches no further than the base, which is counted by itself.
    const rests =
      copy.needsBase || survivors.some((held) => copy.needs?.includes(held.copy.id) && isBaseFor(copy, held));
    return rests ? at : (copy.unbrokenSince ?? copy.usableFrom ?? at);
  });
  return Math.max(0, at - Math.min(...oldest)) / 1000;
}

interface Outlook {
  verdict: OutcomeVerdict;
  designs: Design[];
  reachSeconds: number | null;
}

/** Why an outcome that is within target now should not be relied on. */
export function riskOf(
  { verdict, designs, reachSeconds }: Outlook,
  target: ScenarioTarget,
  minReachSeconds = 0,
): string | null {
  const { rpoSeconds = Infinity, rtoSeconds = Infinity } = target;
  const quickEnough = verdict.meeting.filter(({ option }) => option.rto.high <= rtoSeconds);
  if (quickEnough.length === 0) {
    const quickest = Math.min(...verdict.meeting.map(({ option }) => option.rto.high));
    return `On assumed timings recovery could take ${formatDuration(quickest)}, against a target of ${formatDuration(rtoSeconds)}`;
  }
  const relied = designs.filter(({ newest }) =>
    quickEnough.some(({ option }) =>
      isRestorePoint(newest) ? option.held.copy.kind === newest.kind : option.held.copy === newest,
    ),
  );
  const { scenario } = verdict.outcome.failure;
  const flawIn = (design: Design): string | null => flawOf(design, rpoSeconds) ?? lapseOf(design, scenario);
  // A lone restore point is no promise of another, so it can't excuse a schedule that falls short.
  const sound = relied.some(
    (design) => !flawIn(design) && (design.seconds !== null || !isRestorePoint(design.newest)),
  );
  const flaw = sound ? null : [...relied, ...designs].map(flawIn).find((candidate) => candidate !== null);
  if (flaw) return flaw;
  if (reachSeconds === null || reachSeconds >= minReachSeconds) return null;
  return `The oldest restore point is ${formatDuration(reachSeconds)} old, and the tier asks for ${formatDuration(minReachSeconds)}`;
}

/** Whether what an outcome relies on is paused, has missed a run, or ends before the next is due. */
export function isRunningOut(
  { verdict, designs }: Outlook,
  { rpoSeconds = Infinity }: ScenarioTarget,
): boolean {
  return designs.some((design) => {
    const couldMeet = design.seconds === Infinity || (design.seconds ?? Infinity) <= rpoSeconds;
    return (
      couldMeet && (flawOf(design, rpoSeconds) ?? lapseOf(design, verdict.outcome.failure.scenario)) !== null
    );
  });
}

function flawOf(
  { seconds, basis, newest, stoppage, nextUsableAt }: Design,
  rpoSeconds: number,
): string | null {
  if (seconds === null || rpoSeconds === Infinity) return null;
  if (stoppage) return stoppage;
  const target = formatDuration(rpoSeconds);
  if (seconds > rpoSeconds) {
    const cause = basis === 'inferred' ? 'The cadence inferred from history' : 'The configuration';
    return `${cause} allows a loss of ${formatDuration(seconds)}, against a target of ${target}`;
  }
  const late = nextUsableAt !== undefined && nextUsableAt > (newest.dataTime ?? 0) + rpoSeconds * 1000;
  return late
    ? `A run was missed, and the next ${newest.kind} will come too late for the target of ${target}`
    : null;
}

function lapseOf({ newest, nextUsableAt = -Infinity }: Design, scenario: Scenario): string | null {
  if (nextUsableAt === Infinity) return null;
  if ((newest.usableUntil ?? Infinity) < nextUsableAt)
    return `The newest ${newest.kind} expires before the next is due`;
  return scenario === 'ransomware' && (newest.lockedUntil ?? Infinity) < nextUsableAt
    ? `The lock on the newest ${newest.kind} ends before the next is due`
    : null;
}
