import type { Assignment } from '../fleet/target-book';
import { LONGEST_TARGET_SECONDS } from '../fleet/tier-schema';
import type { CurrentTier } from '../fleet/tiers';
import { targetByHand } from '../model/resolve-target';
import { hasTarget, type Target } from '../model/target';
import { BadRow, writeDuration } from './cells';
import { sourceOf } from './export-sheet';
import { figuresOf, sameFigure, SLOTS, targetsOf } from './figures';
import { isByHand, type Targeted } from './targets-in-force';
import type { Difference } from './views';
import type { Wish } from './wishes';

export interface Decision {
  assignment: Assignment;
  after: Target;
}

/** What to set by hand to grant a wish, or undefined where the workload has it already. */
export function decide(
  { workload, target, automatic }: Targeted,
  wish: Wish,
  tiers: CurrentTier[],
): Decision | undefined {
  const current = figuresOf(target.scenarios);
  const handBack = { assignment: { workloadId: workload.id, tierId: null, targets: null }, after: automatic };
  if (wish.tier === 'auto') {
    const given = figuresOf(automatic.scenarios);
    const stray = SLOTS.find(
      (_, slot) => wish.figures[slot] !== undefined && !sameFigure(wish.figures[slot], given[slot]),
    );
    if (stray)
      throw new BadRow(
        `The tier "auto" leaves the target to annotations and rules, so ${stray.label} must be empty.`,
      );
    return isByHand(target) ? handBack : undefined;
  }

  const currentTier = tiers.find(({ definition }) => definition.name === target.tier);
  const tier = wish.tier === 'none' ? undefined : (wish.tier ?? currentTier);
  const ofTier = figuresOf(tier?.definition.targets);
  const wanted = (tier === currentTier ? current : ofTier).map((kept, slot) => {
    const asked = wish.figures[slot];
    return asked === undefined || sameFigure(asked, kept) ? kept : asked;
  });
  if (tier === currentTier && wanted.every((figure, slot) => figure === current[slot])) return undefined;

  SLOTS.forEach(({ label }, slot) => {
    const figure = wanted[slot] ?? null;
    if (figure === null && ofTier[slot] !== null)
      throw new BadRow(
        `${label} can't be none, as the tier ${tier?.definition.name} sets it. Choose another tier, or the tier "none".`,
      );
    if (figure !== null && figure > LONGEST_TARGET_SECONDS)
      throw new BadRow(`${label} must be ten years at most.`);
  });
  const targets = targetsOf(wanted.map((figure, slot) => (sameFigure(figure, ofTier[slot]) ? null : figure)));
  if (tier || targets) {
    const assignment = { workloadId: workload.id, tierId: tier?.id ?? null, targets };
    return { assignment, after: targetByHand(tier?.definition, targets ?? undefined) };
  }
  if (hasTarget(automatic))
    throw new BadRow(
      `This would leave no target, but it has one from its ${sourceOf(automatic)}. Write "auto" as the tier to use that, or opt out with the annotation highwater.dev/ignore.`,
    );
  return handBack;
}

export function differencesOf(before: Target, after: Target): Difference[] {
  const differences: Difference[] = [];
  const words = (what: string, from: string | null, to: string | null, loosened: boolean): void => {
    if (from !== to) differences.push({ what, before: from, after: to, loosened });
  };
  const numbers = (
    what: string,
    [from, to]: (number | null | undefined)[],
    stricter: 'lower' | 'higher',
    write = writeDuration,
  ): void => {
    const loosened = from != null && (to == null || (stricter === 'lower' ? to > from : to < from));
    words(what, from == null ? null : write(from), to == null ? null : write(to), loosened);
  };
  const [from, to] = [figuresOf(before.scenarios), figuresOf(after.scenarios)];
  words('Tier', before.tier, after.tier, after.tier === null);
  SLOTS.forEach(({ label }, slot) => numbers(label, [from[slot], to[slot]], 'lower'));
  numbers(
    'Objective',
    [before.objective, after.objective],
    'higher',
    (share) => `${Number((share * 100).toFixed(6))}%`,
  );
  numbers('Reach', [before.minReachSeconds, after.minReachSeconds], 'higher');
  // What could not be read may have asked for more.
  words(
    'Source',
    sourceOf(before),
    sourceOf(after),
    before.faults.some(({ code }) => code === 'bad-annotation'),
  );
  return differences;
}
