import type { ScenarioTarget } from '../model/target';
import type { Scenario } from '../model/vocabulary';
import { blockTypesFor } from './blocks';
import type { BlockType, Setting } from './blocks/block-type';
import {
  atPace,
  candidatesOf,
  meets,
  meetsRpo,
  scenariosOf,
  tryBlock,
  type Candidate,
  type FigureSet,
  type Targets,
  type Trial,
} from './candidates';
import { pricingFor, totalOf } from './costs';
import { glanceAt } from './imagine';
import type { PlanInputs } from './inputs';
import { UNPACED } from './pacing';
import { weakness } from './pareto';
import type { Figures, PlanContext } from './plan-types';
import { byCost, byLoss, canJoin, fitsDisk, search, strategyOf, type Base, type Strategy } from './search';
import { NO_LOSS } from './throughput';
import { todayAsBase } from './today';

/** Every block tried on one workload. Targets for the same scenarios can be solved again cheaply. */
export interface Solver {
  setting: Setting;
  trials: Trial[];
  fresh: Base;
  today?: Base;
}

export function settingOf(inputs: PlanInputs, { prices, measuredLosses }: PlanContext): Setting {
  return { ...inputs, pricing: pricingFor(inputs, prices), measuredLosses };
}

export function solverFor(inputs: PlanInputs, context: PlanContext): Solver {
  const solver = untried(inputs, context);
  return withBlocks(solver, blockTypesFor(solver.setting), context);
}

function withBlocks(solver: Solver, types: BlockType[], context: PlanContext): Solver {
  const { setting, trials } = solver;
  const scenarios = scenariosOf(setting.targets);
  return {
    ...solver,
    trials: [...types.map((type) => tryBlock(type, setting, scenarios, context)), ...trials],
  };
}

function untried(inputs: PlanInputs, context: PlanContext): Solver {
  const setting = settingOf(inputs, context);
  const scenarios = scenariosOf(inputs.targets);
  // Storage that runs in the cluster is a block of its own, so a fresh strategy starts without it.
  const disk = inputs.site.disk === 'software' ? 'local' : inputs.site.disk;
  const glance = glanceAt([], { ...inputs, site: { ...inputs.site, disk } }, context.assumptions);
  const figures: FigureSet = Object.fromEntries(
    scenarios.map((scenario) => [scenario, glance(scenario) ?? undefined]),
  );
  const needsSlot = inputs.workload.engine === 'yugabytedb' ? 'database' : undefined;
  return {
    setting,
    trials: [],
    fresh: {
      basis: 'fresh',
      blocks: [],
      figures,
      costs: [setting.pricing.volumes('Volume', 1)],
      loss: NO_LOSS,
      disk,
      needsSlot,
    },
    today: context.today && todayAsBase(context.today, setting),
  };
}

const basesOf = ({ fresh, today }: Solver): Base[] => (today ? [today, fresh] : [fresh]);

function candidatesFor({ trials, fresh }: Solver, targets: Targets): Candidate[] {
  const useful = trials.map((trial) => candidatesOf(trial, targets));
  const storageWanted = useful.some(([first]) => first?.type.needsDisk === 'software');
  return trials.flatMap((trial, index) => {
    const { type, pacing } = trial;
    const own = useful[index] ?? [];
    // It meets no target, but the engine or another block rests on it.
    const supporting =
      own.length === 0 &&
      (type.slot === fresh.needsSlot || (storageWanted && type.givesDisk)) &&
      !type.refusal &&
      pacing.longestFor(Infinity);
    return supporting ? [atPace(trial, supporting)] : own;
  });
}

/** Replacing a running set-up must save this share, and at least what a small server costs. */
const WORTHWHILE_SAVING = 0.15;
const smallServerCost = ({ setting }: Solver): number => setting.pricing.line('', 'voter', 1).monthly ?? 0;

/** Cheapest first, but for replacements that save too little over building on today's set-up. */
export function strategiesFor(
  solver: Solver,
  targets: Targets,
  options?: { cheapestOnly: boolean },
): Strategy[] {
  const candidates = candidatesFor(solver, targets);
  const found = basesOf(solver)
    .flatMap((base) => search(base, candidates, targets, options))
    .sort(byCost);
  const kept = found.find(({ base, unpriced }) => base.basis === 'addition' && !unpriced);
  if (!kept) return found;
  const least = Math.max(kept.cost * WORTHWHILE_SAVING, smallServerCost(solver));
  const ahead = found.indexOf(kept);
  return found.filter(({ cost }, index) => index >= ahead || kept.cost - cost > least);
}

export function cheapestFor(solver: Solver, targets: Targets): Strategy | undefined {
  return strategiesFor(solver, targets, { cheapestOnly: true })[0];
}

/** For one answer alone. Snapshots go first, and a block that by itself costs far more than they do is not tried. */
export function cheapestStrategies(inputs: PlanInputs, context: PlanContext): Strategy[] {
  const solve = (solver: Solver): Strategy[] => strategiesFor(solver, inputs.targets, { cheapestOnly: true });
  const start = untried(inputs, context);
  const types = blockTypesFor(start.setting);
  const copying = withBlocks(
    start,
    types.filter(({ family }) => family === 'snapshots'),
    context,
  );
  const found = solve(copying);
  const [best] = found;
  const ceiling =
    best && !best.unpriced ? (best.cost + smallServerCost(start)) / (1 - WORTHWHILE_SAVING) : Infinity;
  // Outside the snapshots, no block's price depends on its pace.
  const rivals = types.filter(
    (type) => type.family !== 'snapshots' && !type.refusal && totalOf(type.costs(UNPACED)) <= ceiling,
  );
  return rivals.length > 0 ? solve(withBlocks(copying, rivals, context)) : found;
}

/** Goes beyond the targets: keeps adding or tightening whichever block strengthens `start` most. */
export function strengthened(solver: Solver, start: Strategy, targets: Targets): Strategy[] {
  const tightest = solver.trials.flatMap((trial) =>
    trial.pacing.tightest && !trial.type.refusal ? atPace(trial, trial.pacing.tightest) : [],
  );
  const steps: Strategy[] = [];
  for (let current = start; ;) {
    const { base, parts } = current;
    const [best] = tightest
      .filter((candidate) => !candidate.unpriced)
      .flatMap((candidate) => {
        const others = parts.filter(({ type }) => type.slot !== candidate.type.slot);
        const next = [...others, candidate];
        return canJoin(base, others, candidate) && fitsDisk(base, next)
          ? pruned(strategyOf(base, next, targets), targets)
          : [];
      })
      .filter((next) =>
        scenariosOf(targets).every((scenario) => meets(next.figures[scenario], targets[scenario])),
      )
      .sort((a, b) => Math.round(weakness(a) * 10) - Math.round(weakness(b) * 10) || byCost(a, b));
    if (!best || weakness(best) > weakness(current) - 0.5) return steps;
    steps.push((current = best));
  }
}

/** Without the blocks that no longer give any figure. */
function pruned(strategy: Strategy, targets: Targets): Strategy {
  const { base, parts, figures } = strategy;
  const used = Object.values(figures);
  const needed = parts.filter(
    ({ type, figures: own }) =>
      type.slot === base.needsSlot || Object.values(own).some((each) => used.includes(each)),
  );
  return needed.length < parts.length && fitsDisk(base, needed)
    ? strategyOf(base, needed, targets)
    : strategy;
}

export interface Shortfall {
  scenario: Scenario;
  /** The best that any block gives, and that block. Undefined where no copy survives. */
  best?: { figures: Figures; trial?: Trial };
}

function nearestWay(solver: Solver, scenario: Scenario, target: ScenarioTarget): Shortfall['best'] {
  const usable = solver.trials.filter(
    ({ type }) => type.needsDisk !== 'provider' || solver.setting.site.disk === 'provider',
  );
  const ways = [
    { figures: solver.fresh.figures[scenario], trial: undefined },
    ...usable.map((trial) => ({ figures: trial.figures[scenario], trial })),
  ].flatMap(({ figures, trial }) => (figures && figures.rpoSeconds !== null ? { figures, trial } : []));
  const fresh = ways
    .filter(({ figures }) => meetsRpo(figures, target))
    .sort((a, b) => (a.figures.rtoSeconds ?? 0) - (b.figures.rtoSeconds ?? 0));
  return fresh[0] ?? ways.sort((a, b) => byLoss(a.figures, b.figures))[0];
}

/** The cheapest strategy for the targets, with each that can't be met eased to the best that can be had. */
export function nearestFor(
  solver: Solver,
  targets: Targets,
): { strategy: Strategy | undefined; shortfalls: Shortfall[] } {
  let eased: Targets = {};
  let strategy = cheapestFor(solver, eased);
  const shortfalls: Shortfall[] = [];
  for (const scenario of scenariosOf(targets)) {
    const target = targets[scenario] ?? {};
    const best = nearestWay(solver, scenario, target);
    const { rpoSeconds = Infinity, rtoSeconds = Infinity } = target;
    const attempts: ScenarioTarget[] = best
      ? [
          {
            rpoSeconds: meetsRpo(best.figures, target)
              ? rpoSeconds
              : Math.max(1, best.figures.rpoSeconds ?? 0),
            rtoSeconds: Math.max(rtoSeconds, best.figures.rtoSeconds ?? 0),
          },
          { rpoSeconds },
          {},
        ]
      : [];
    for (const attempt of [target, ...attempts]) {
      const found = cheapestFor(solver, { ...eased, [scenario]: attempt });
      if (found) {
        [eased, strategy] = [{ ...eased, [scenario]: attempt }, found];
        break;
      }
    }
    if (eased[scenario] !== target) shortfalls.push({ scenario, best });
  }
  return { strategy: strategy && strategyOf(strategy.base, strategy.parts, targets), shortfalls };
}
