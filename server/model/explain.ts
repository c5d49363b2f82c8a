import { formatDuration } from './duration';
import { copyName, isRestorePoint } from './facts';
import { describeFailure } from './failure';
import { pieceFrom } from './lag-curve';
import { newestOf } from './outcomes';
import type { CopyFate } from './results';
import type { HeldCopy } from './scene';
import { repeatsDamage } from './survival';
import type { ScenarioTarget } from './target';
import { meetsRpo, type OutcomeVerdict, type Reading } from './verdict';
import type { Instant } from './vocabulary';

export function fateOf(held: HeldCopy, { outcome, readings }: OutcomeVerdict, at: Instant): CopyFate {
  const fate = (kind: CopyFate['fate'], reason: string): CopyFate => ({
    datasetId: outcome.dataset.id,
    copyId: held.copy.id,
    fate: kind,
    reason,
  });
  const reading = readings.find(({ option }) => option.held === held);
  if (reading && reading === readings[0]) return fate('wins', 'it is the freshest copy that survives');
  if (repeatsDamage(held.copy, outcome.failure)) {
    return fate(
      'dies',
      held.copy.kind === 'primary' ? 'it is the one that is damaged' : 'it repeats the damage',
    );
  }
  const { lost, doubt } = outcome.survival(held);
  if (lost && !reading) return fate('dies', lost);
  if (held.unusable) return fate('ignored', held.unusable);
  if (doubt) return fate('ignored', `the evidence for it is in doubt: ${doubt}`);
  if (reading || isRestorePoint(held.copy)) return fate('survives', 'another copy is fresher or quicker');
  const curve = outcome.options.find((option) => option.held === held)?.curve ?? [];
  return fate(
    'ignored',
    pieceFrom(curve, at)?.futureDated ? 'its data time is in the future' : 'its lag has not been measured',
  );
}

/** One or two sentences: what the failure leaves, and why the best-looking copy did not count. */
export function explainOutcome(
  verdict: OutcomeVerdict,
  target: ScenarioTarget,
  at: Instant,
  named: boolean,
): string {
  const { outcome, readings } = verdict;
  const [best] = readings;
  const opening = `If ${describeFailure(outcome.failure)}, `;
  const of = named ? ` of ${outcome.dataset.id}` : '';
  const unmeasured = outcome.options.find((option) => option.storageReplica)?.storageReplica;
  const result = best
    ? `${describeReading(best, of)}${shortfall(verdict, best, target)}`
    : unmeasured
      ? `no copy${of} can be counted on: storage replica ${unmeasured.id} is left, but is not synchronous and its lag is not measured`
      : `no copy${of} survives`;
  const passedOver = betterLooking(verdict);
  const aside = passedOver
    ? ` The ${copyName(passedOver.copy)} does not count: ${fateOf(passedOver, verdict, at).reason}.`
    : '';
  const { kind, byHand } = best?.option.held.copy ?? {};
  const mode = kind === 'replica' && !byHand ? outcome.dataset.recovery?.failover?.mode : undefined;
  return `${opening}${result}.${aside}${mode ? ` ${mode}` : ''}`;
}

function describeReading({ option, seconds }: Reading, of: string): string {
  const { copy } = option.held;
  const name = option.storageReplica ? `storage replica ${option.storageReplica.id}` : copyName(copy);
  if (option.guaranteed) {
    return copy.kind === 'primary'
      ? `the volume${of} survives and nothing is lost`
      : `${name} holds every acknowledged write${of}`;
  }
  if (copy.kind === 'primary' && !option.storageReplica) {
    return `the volume${of} survives, but ${formatDuration(seconds)} of acknowledged writes may not be on it`;
  }
  return `the best copy${of} is ${name}, ${formatDuration(seconds)} ${isRestorePoint(copy) ? 'old' : 'behind'}`;
}

function shortfall({ standing, readings }: OutcomeVerdict, best: Reading, target: ScenarioTarget): string {
  if (standing !== 'breached') return '';
  const fresh = readings.filter(({ option, seconds }) => meetsRpo(option, seconds, target));
  if (fresh.length > 0) {
    const quickest = Math.min(...fresh.map(({ option }) => option.rto.high));
    return `, but recovery takes up to ${formatDuration(quickest)} against a target of ${formatDuration(target.rtoSeconds ?? 0)}`;
  }
  const asynchronous = target.rpoSeconds === 0 && best.option.held.copy.kind === 'replica';
  return asynchronous
    ? ', and no write quorum guarantees the target of zero'
    : `, against a target of ${formatDuration(target.rpoSeconds ?? 0)}`;
}

function betterLooking({ outcome, readings }: OutcomeVerdict): HeldCopy | undefined {
  const best = readings[0]?.option;
  if (best && !isRestorePoint(best.held.copy)) return undefined;
  const others = outcome.dataset.copies.filter(
    (held) => !readings.some(({ option }) => option.held === held),
  );
  const newer = others.filter(
    ({ copy }) => isRestorePoint(copy) && (copy.dataTime ?? 0) > (best?.held.copy.dataTime ?? -1),
  );
  const live = others.filter(
    ({ copy }) => copy.kind === 'log' || (copy.kind === 'replica' && !repeatsDamage(copy, outcome.failure)),
  );
  return live[0] ?? newestOf(newer) ?? others.find(({ copy }) => copy.kind === 'replica');
}
