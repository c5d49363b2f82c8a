import { meets, scenariosOf } from './candidates';
import { cents } from './costs';
import type { PlanInputs } from './inputs';
import { changesOf, optionOf, quoteOf, type Quote } from './options';
import { paretoFront, shortlist, weakness } from './pareto';
import type { Option, Plan, PlanContext } from './plan-types';
import { formatMoney } from './price-book';
import { bindingOf, priceOf, recommendation, rejections } from './reasons';
import { byCost, strategyOf, type Strategy } from './search';
import {
  cheapestStrategies,
  nearestFor,
  settingOf,
  solverFor,
  strategiesFor,
  strengthened,
  type Solver,
} from './solver';
import { repairFor, todayAsBase } from './today';

const isToday = ({ base, parts }: Strategy): boolean => base.basis === 'addition' && parts.length === 0;

export function makePlan(inputs: PlanInputs, context: PlanContext): Plan {
  const solver = solverFor(inputs, context);
  const { setting, today } = solver;
  const { currency, date: pricesDate } = context.prices;
  const judged = new Map<Strategy, Option>();
  const option = (strategy: Strategy): Option => {
    const known = judged.get(strategy) ?? optionOf(strategy, setting, context, today?.blocks);
    judged.set(strategy, known);
    return known;
  };

  const found = strategiesFor(solver, inputs.targets);
  const cheapest = found.find((strategy) => option(strategy).meetsTargets);
  const nearest = cheapest ? undefined : nearestFor(solver, inputs.targets);
  const shown = cheapest
    ? pick(solver, cheapest, found, option)
    : nearest?.strategy
      ? [nearest.strategy]
      : [];
  const current = today && option(shown.find(isToday) ?? strategyOf(today, [], inputs.targets));
  const recommended = cheapest ? option(cheapest) : null;
  const binding = nearest?.shortfalls.map((shortfall) => bindingOf(shortfall, solver)) ?? [];
  const closest =
    nearest?.strategy &&
    ` The nearest option: ${option(nearest.strategy).name}, for ${priceOf(option(nearest.strategy), currency)}.`;
  const repair = context.today && today ? repairFor(context.today, today, setting) : null;
  const answer = recommended
    ? recommendation(recommended, current, currency)
    : `Nothing meets every target. ${binding[0]?.reason ?? ''}${closest ?? ''}`;
  return {
    summary: repair ? `${repair} Failing that: ${answer}` : answer,
    recommended,
    options: [...shown.filter((strategy) => !isToday(strategy)).map(option), ...(current ? [current] : [])],
    rejected: rejections(solver, found, shown, currency),
    binding,
    repair,
    excess: current && recommended ? excessOf(current, recommended, currency) : null,
    currency,
    pricesDate,
  };
}

/** The front, with its three named options marked. */
function pick(
  solver: Solver,
  cheapest: Strategy,
  found: Strategy[],
  option: (strategy: Strategy) => Option,
): Strategy[] {
  const { setting, today } = solver;
  const dearer = found.slice(found.indexOf(cheapest));
  const front = paretoFront(
    [
      ...dearer,
      ...strengthened(solver, cheapest, setting.targets).filter((each) => byCost(each, cheapest) > 0),
    ],
    setting.targets,
  );
  const least = (among: Strategy[], score: (strategy: Strategy) => number): Strategy =>
    among
      .toSorted((a, b) => score(a) - score(b) || byCost(a, b))
      .find((strategy) => option(strategy).meetsTargets) ?? cheapest;
  const fewest = least(
    [
      ...front,
      ...dearer.filter(({ base }) => base.basis === 'addition').slice(0, 1),
      ...dearer.filter(isToday),
    ],
    (strategy) => changesOf(strategy, setting, today?.blocks),
  );
  const strongest = least(front, weakness);
  option(cheapest).picks.push('cheapest');
  option(fewest).picks.push('fewest-changes');
  option(strongest).picks.push('strongest');
  return shortlist(front, [cheapest, fewest, strongest]).filter((strategy) => option(strategy).meetsTargets);
}

function excessOf(today: Option, recommended: Option, currency: string): Plan['excess'] {
  const monthlySaving = cents(today.monthlyCost - recommended.monthlyCost);
  if (!today.meetsTargets || monthlySaving <= 0 || recommended.missingPrices.length > 0) return null;
  const has = (family: string): boolean => today.blocks.some((block) => block.family === family);
  const cause =
    has('database-replication') && has('storage-replication')
      ? 'Database replicas sit on replicated storage, so every write is copied twice over.'
      : "Today's set-up costs more than its targets call for.";
  return {
    monthlySaving,
    reason: `${cause} ${recommended.name} would meet them too, and save ${formatMoney(monthlySaving, currency)} a month.`,
  };
}

export interface Fix {
  today: Option;
  /** Today's set-up has only stopped working, and this says what to mend. */
  repair: string | null;
  /** Null where nothing meets the targets. */
  option: Quote | null;
}

/** Just the cheapest way to meet a monitored workload's targets. It costs a small part of a whole plan. */
export function cheapestFix(
  inputs: PlanInputs,
  context: PlanContext & Required<Pick<PlanContext, 'today'>>,
): Fix {
  const setting = settingOf(inputs, context);
  const base = todayAsBase(context.today, setting);
  const today = optionOf(strategyOf(base, [], inputs.targets), setting, context);
  const repair = repairFor(context.today, base, setting);
  if (
    repair !== null ||
    scenariosOf(inputs.targets).every((scenario) => meets(base.figures[scenario], inputs.targets[scenario]))
  ) {
    return { today, repair, option: today.meetsTargets ? today : null };
  }
  for (const strategy of cheapestStrategies(inputs, context)) {
    const option = quoteOf(strategy, setting, context);
    if (option.meetsTargets) return { today, repair, option };
  }
  return { today, repair, option: null };
}
