import { formatDuration } from '../model/duration';
import type { ScenarioAssessment } from '../model/results';
import { byScenario, type Scenario } from '../model/vocabulary';
import type { Setting } from './blocks/block-type';
import { byLoss, idOf, type Strategy } from './search';
import { isBareVolume, meets, scenariosOf, type Candidate } from './candidates';
import { cents, mergedCosts } from './costs';
import { figuresOf, judgeParts } from './imagine';
import type { Block, Burden, Figures, Option, PlanContext, ScenarioOutlook } from './plan-types';
import { combinedLoss } from './throughput';

/** Assumed, for the expected yearly loss. */
export const TIMES_PER_YEAR: Record<Scenario, number> = {
  pod: 12,
  node: 1,
  zone: 0.2,
  region: 0.02,
  cluster: 0.1,
  corruption: 0.2,
  ransomware: 0.05,
};

const NOTHING: Figures = { rpoSeconds: null, rtoSeconds: null, guaranteed: false };

function blockOf({ type, pace }: Candidate): Block {
  const { family, product, name, synchronous, locked = false, recipe } = type;
  return {
    family,
    product,
    name,
    synchronous,
    locked,
    recipe,
    intervalSeconds: pace.intervalSeconds || null,
    retention: (family !== 'storage-replication' && pace.retention) || null,
  };
}

const describe = ({ name, intervalSeconds }: Block): string =>
  intervalSeconds ? `${name} every ${formatDuration(intervalSeconds)}` : name;

const FAMILY_ORDER = ['storage-replication', 'database-replication', 'log-first', 'snapshots'];

const addedBlocks = ({ parts }: Strategy): Block[] =>
  parts
    .map(blockOf)
    .sort(
      (a, b) =>
        FAMILY_ORDER.indexOf(a.family) - FAMILY_ORDER.indexOf(b.family) ||
        (a.intervalSeconds ?? 0) - (b.intervalSeconds ?? 0),
    );

export function nameOf(strategy: Strategy): string {
  const added = addedBlocks(strategy).map(describe);
  if (strategy.base.basis === 'addition') return ["Today's set-up", ...added].join(' + ');
  return added.join(' + ') || 'The volume alone';
}

/** Blocks to add and to remove, and products to install. */
export function changesOf({ base, parts }: Strategy, { site }: Setting, today: Block[] = []): number {
  const installs = new Set(
    parts.flatMap(({ type }) =>
      type.installs && !site.installed.includes(type.installs) ? type.installs : [],
    ),
  );
  return parts.length + installs.size + (base.basis === 'fresh' ? today.length : 0);
}

function outlooksOf(
  strategy: Strategy,
  setting: Setting,
  context: PlanContext,
): (scenario: Scenario) => ScenarioOutlook {
  const { base, parts, figures: promised } = strategy;
  const today = base.basis === 'addition' ? context.today : undefined;
  const inputs = today ? { ...setting, site: { ...setting.site, disk: 'local' as const } } : setting;
  let judge: ((scenario: Scenario) => ScenarioAssessment) | undefined;
  return (scenario) => {
    const target = setting.targets[scenario];
    const kept = base.figures[scenario] ?? NOTHING;
    const current = today && {
      ...kept,
      meets: target ? meets(kept, target) : null,
      explanation: today.scenarios[scenario].explanation,
    };
    if (current && (parts.length === 0 || (target && promised[scenario] === kept))) return current;

    const judged = (judge ??= judgeParts(parts, inputs, context.assumptions))(scenario);
    // The freshest copy may not be the one that is quick enough.
    const figures =
      !target || meets(judged, target) || judged.status !== 'met'
        ? figuresOf(judged)
        : (promised[scenario] ?? NOTHING);
    const own = {
      ...figures,
      meets: target ? judged.status === 'met' && meets(promised[scenario], target) : null,
      explanation: judged.explanation,
    };
    if (!current) return own;
    const better = (Number(own.meets) - Number(current.meets) || byLoss(current, own)) > 0;
    return better && !isBareVolume(scenario, judged) ? own : current;
  };
}

function expectedYearlyLoss(scenarios: Option['scenarios'], { stakes, targets }: Setting): number | null {
  if (!stakes) return null;
  let total = 0;
  for (const scenario of scenariosOf(targets)) {
    const { rpoSeconds, rtoSeconds } = scenarios[scenario];
    if (rpoSeconds === null || rtoSeconds === null) return null;
    total +=
      ((stakes.timesPerYear?.[scenario] ?? TIMES_PER_YEAR[scenario]) *
        (rpoSeconds * stakes.perHourLost + rtoSeconds * stakes.perHourDown)) /
      3600;
  }
  return cents(total);
}

export type Quote = Pick<
  Option,
  'id' | 'name' | 'basis' | 'meetsTargets' | 'monthlyCost' | 'costs' | 'missingPrices'
>;

/** The price and the verdict. Scenarios with no target are not judged. */
export function quoteOf(
  strategy: Strategy,
  setting: Setting,
  context: PlanContext,
  outlook = outlooksOf(strategy, setting, context),
): Quote {
  const { base, parts, cost } = strategy;
  const costs = mergedCosts([...base.costs, ...parts.flatMap((part) => part.costs)]);
  return {
    id: idOf(strategy),
    name: nameOf(strategy),
    basis: base.basis === 'addition' && parts.length === 0 ? 'today' : base.basis,
    meetsTargets: scenariosOf(setting.targets).every((scenario) => outlook(scenario).meets),
    monthlyCost: cents(cost),
    costs: costs.map(({ item, monthly }) => ({ item, monthly: monthly && cents(monthly) })),
    missingPrices: costs.filter(({ monthly }) => monthly === null).map(({ item }) => item),
  };
}

/** Runs the model on all of a strategy's copies together. Its word, not the search's, decides `meetsTargets`. */
export function optionOf(
  strategy: Strategy,
  setting: Setting,
  context: PlanContext,
  today: Block[] = [],
): Option {
  const { base, parts } = strategy;
  const scenarios = byScenario(outlooksOf(strategy, setting, context));
  const gathered = (key: keyof Burden): string[] => [
    ...new Set(parts.flatMap(({ type }) => type.burden[key] ?? [])),
  ];
  return {
    ...quoteOf(strategy, setting, context, (scenario) => scenarios[scenario]),
    blocks: [...base.blocks, ...addedBlocks(strategy)],
    scenarios,
    throughputLoss: combinedLoss([base.loss, ...parts.map((part) => part.loss)]),
    expectedYearlyLoss: expectedYearlyLoss(scenarios, setting),
    burden: { parts: gathered('parts'), skills: gathered('skills'), lockIn: gathered('lockIn') },
    changes: changesOf(strategy, setting, today),
    picks: [],
  };
}
