import type { ScenarioTarget } from '../model/target';
import { SCENARIOS, type Scenario } from '../model/vocabulary';
import { PRIMARY, type BlockType, type Pace, type Setting } from './blocks/block-type';
import { isLicence, totalOf } from './costs';
import { figuresOf, glanceAt, type Part } from './imagine';
import type { PlanInputs } from './inputs';
import { pacingOf, worstExposure, type Pacing } from './pacing';
import type { CostLine, Figures, PlanContext, ThroughputLoss } from './plan-types';

export type Targets = PlanInputs['targets'];
export type FigureSet = Partial<Record<Scenario, Figures>>;

/** A block with what it gives at its tightest, as the model judged it alone. */
export interface Trial {
  type: BlockType;
  pacing: Pacing;
  figures: FigureSet;
  /** Where its recovery waits for a person. */
  byHand: Scenario[];
}

/** A block at one pace. */
export interface Candidate extends Part {
  figures: FigureSet;
  costs: CostLine[];
  cost: number;
  /** The part of `cost` that is paid once for each product. */
  licenceCost: number;
  unpriced: boolean;
  loss: ThroughputLoss;
}

export const scenariosOf = (targets: Targets): Scenario[] =>
  SCENARIOS.filter((scenario) => targets[scenario]);

export function meetsRpo(
  { rpoSeconds, guaranteed }: Figures,
  { rpoSeconds: most = Infinity }: ScenarioTarget,
): boolean {
  return most === 0 ? guaranteed : rpoSeconds !== null && rpoSeconds <= most;
}

export function meets(figures: Figures | undefined, target: ScenarioTarget = {}): boolean {
  return (
    !!figures &&
    meetsRpo(figures, target) &&
    figures.rtoSeconds !== null &&
    figures.rtoSeconds <= (target.rtoSeconds ?? Infinity)
  );
}

/** On a disk that survives only its pod, any other survival is a block's doing. */
export function isBareVolume(scenario: Scenario, { copyId }: { copyId: string | null }): boolean {
  return scenario === 'pod' && copyId === PRIMARY;
}

/**
 * The best surviving copy decides a scenario, so a strategy is at least as good as each of its
 * blocks. Each is therefore judged once, on a disk that survives nothing but its pod.
 */
export function tryBlock(
  type: BlockType,
  setting: Setting,
  scenarios: Scenario[],
  { assumptions }: PlanContext,
): Trial {
  const pacing = pacingOf(type, setting);
  const figures: FigureSet = {};
  const byHand: Scenario[] = [];
  if (type.refusal || !pacing.tightest) return { type, pacing, figures, byHand };
  const bare: PlanInputs = { ...setting, site: { ...setting.site, disk: 'local' }, targets: {} };
  const glance = glanceAt([{ type, pace: pacing.tightest }], bare, assumptions);
  for (const scenario of scenarios) {
    const result = glance(scenario);
    // Should it fall back, it is an asynchronous replica.
    const fallback = type.mayFallBack && {
      guaranteed: false,
      rpoSeconds: setting.workload.replicaLagSeconds,
    };
    if (result && (type.slot === 'storage' || !isBareVolume(scenario, result)))
      figures[scenario] = figuresOf(fallback ? { ...result, ...fallback } : result);
    if (result?.waitsForPerson) byHand.push(scenario);
  }
  return { type, pacing, figures, byHand };
}

export function atPace({ type, figures: tightest }: Trial, pace: Pace): Candidate {
  const figures: FigureSet = {};
  for (const [scenario, best] of Object.entries(tightest) as [Scenario, Figures][]) {
    figures[scenario] =
      type.cadence && !best.guaranteed ? { ...best, rpoSeconds: worstExposure(pace) } : best;
  }
  const costs = type.costs(pace);
  return {
    type,
    pace,
    figures,
    costs,
    cost: totalOf(costs),
    licenceCost: totalOf(costs.filter(isLicence)),
    unpriced: costs.some(({ monthly }) => monthly === null),
    loss: type.loss(pace),
  };
}

/** The block at the longest interval for each target that it can meet. */
export function candidatesOf(trial: Trial, targets: Targets): Candidate[] {
  const paces = new Map<number, Pace>();
  for (const scenario of scenariosOf(targets)) {
    const figures = trial.figures[scenario];
    if (!meets(figures, targets[scenario])) continue;
    const pace = trial.pacing.longestFor(
      figures?.guaranteed ? Infinity : (targets[scenario]?.rpoSeconds ?? Infinity),
    );
    if (pace) paces.set(pace.intervalSeconds, pace);
  }
  return [...paces.values()].map((pace) => atPace(trial, pace));
}
