import { formatDuration } from '../model/duration';
import { rewindsData } from '../model/failure';
import type { ScenarioTarget } from '../model/target';
import { SCENARIOS, type Scenario } from '../model/vocabulary';
import { candidatesOf, meets, meetsRpo, scenariosOf, type Trial } from './candidates';
import type { Figures, Option, Plan } from './plan-types';
import { formatMoney } from './price-book';
import { byCost, type Strategy } from './search';
import type { Shortfall, Solver } from './solver';
import { formatLoss } from './throughput';

export const lossOf = (scenario: Scenario): string =>
  rewindsData(scenario) ? scenario : `the loss of a ${scenario}`;

/** Why figures miss a target, as the end of a sentence. */
function miss(scenario: Scenario, figures: Figures, target: ScenarioTarget, trial?: Trial): string {
  if (meetsRpo(figures, target)) {
    const wait = trial?.byHand.includes(scenario) ? 'waits for a person and ' : '';
    return `recovery ${wait}takes up to ${formatDuration(figures.rtoSeconds ?? 0)}, against an RTO of ${formatDuration(target.rtoSeconds ?? 0)}`;
  }
  if (target.rpoSeconds === 0 && trial?.type.mayFallBack)
    return 'it may turn asynchronous by itself, so it cannot promise an RPO of zero';
  if (target.rpoSeconds === 0 && !trial?.type.cadence && !rewindsData(scenario))
    return 'no write quorum guarantees an RPO of zero';
  const limit = trial?.type.cadence ? `${trial.pacing.limit}, so ` : '';
  return `${limit}it can lose ${formatDuration(figures.rpoSeconds ?? 0)}, against an RPO of ${formatDuration(target.rpoSeconds ?? 0)}`;
}

function whyNoSurvivor({ type }: Trial, scenario: Scenario): string {
  if (rewindsData(scenario) && type.family.endsWith('replication'))
    return `Replicas repeat the damage, so it is no help against ${scenario}.`;
  if (scenario === 'ransomware') return 'Its copies are under no lock, so ransomware can delete them.';
  return scenario === 'pod'
    ? 'It does not bring a pod back any sooner.'
    : `Its copies do not outlive ${lossOf(scenario)}.`;
}

function whyRejected(trial: Trial, { setting, fresh }: Solver, found: Strategy[], currency: string): string {
  const { type, pacing, figures } = trial;
  const { targets } = setting;
  if (type.refusal) return type.refusal;
  if (!pacing.tightest) return `It cannot run even once a day: ${pacing.limit}.`;
  const open = scenariosOf(targets).filter((scenario) => !meets(fresh.figures[scenario], targets[scenario]));
  // That a copy on a schedule is not a zero is the less telling reason.
  const telling = open.toSorted((a, b) => +(targets[a]?.rpoSeconds === 0) - +(targets[b]?.rpoSeconds === 0));
  const missed = telling.flatMap((scenario) => {
    const [own, target = {}] = [figures[scenario], targets[scenario]];
    return own && !meets(own, target)
      ? `For ${lossOf(scenario)}, ${miss(scenario, own, target, trial)}.`
      : [];
  });
  const [first] = open;
  if (!first) return 'The volume meets the targets without it.';
  if (!open.some((scenario) => meets(figures[scenario], targets[scenario])))
    return missed[0] ?? whyNoSurvivor(trial, first);

  const [cheapest] = found;
  const best = found.find(({ parts }) => parts.some((part) => part.type === type));
  if (best && cheapest) {
    const extra = best.cost - cheapest.cost;
    const price = extra >= 0.01 ? `costs ${formatMoney(extra, currency)} a month more` : 'costs no less';
    const verdict =
      best.unpriced && extra < 0
        ? `lacks a price, and is cheaper only if that is under ${formatMoney(-extra, currency)} a month`
        : `${price}${best.unpriced ? ' even before a price that is missing' : ''}, and gains too little`;
    const misses = open.some(
      (scenario) =>
        targets[scenario]?.rpoSeconds !== 0 &&
        figures[scenario] &&
        !meets(figures[scenario], targets[scenario]),
    );
    return `${misses ? `${missed[0]} ` : ''}The cheapest strategy with it ${verdict}.`;
  }
  if (type.needsDisk && type.needsDisk !== setting.site.disk) {
    return type.needsDisk === 'provider'
      ? "It needs the volume to be on the cloud's own disks."
      : 'It needs a storage system that runs in the cluster.';
  }
  if (missed[0]) return missed[0];
  return cheapest && candidatesOf(trial, targets).length > 0
    ? 'The blocks that the other targets need already do its job.'
    : 'It helps, but not with what stands in the way.';
}

/** Every block that is in none of the options, with the reason. */
export function rejections(
  solver: Solver,
  found: Strategy[],
  shown: Strategy[],
  currency: string,
): Plan['rejected'] {
  const sorted = found.toSorted(byCost);
  return solver.trials
    .filter(({ type }) => !shown.some(({ parts }) => parts.some((part) => part.type === type)))
    .map((trial) => ({ name: trial.type.name, reason: whyRejected(trial, solver, sorted, currency) }));
}

export function bindingOf({ scenario, best }: Shortfall, { setting }: Solver): Plan['binding'][number] {
  const target = setting.targets[scenario] ?? {};
  if (!best) return { scenario, reason: `No block that can be used here outlives ${lossOf(scenario)}.` };
  const name = best.trial?.type.name ?? 'the volume itself';
  if (meets(best.figures, target))
    return {
      scenario,
      reason: `For ${lossOf(scenario)} it takes ${name}, which cannot be combined with what the other targets need.`,
    };
  const inherent =
    rewindsData(scenario) && target.rpoSeconds === 0
      ? ' Nothing can promise zero against damage that is itself a write.'
      : '';
  return {
    scenario,
    reason: `For ${lossOf(scenario)} the nearest is ${name}: ${miss(scenario, best.figures, target, best.trial)}.${inherent}`,
  };
}

export function priceOf({ monthlyCost, missingPrices }: Option, currency: string): string {
  const known = `${formatMoney(monthlyCost, currency)} a month`;
  return missingPrices.length > 0
    ? `${known} plus what has no price yet (${missingPrices.join(', ')})`
    : `about ${known}`;
}

export function recommendation(option: Option, today: Option | undefined, currency: string): string {
  if (option.basis === 'today')
    return `Today's set-up meets every target for ${priceOf(option, currency)}, and no change would save much.`;
  const speed =
    option.throughputLoss.high < 0.0005
      ? ''
      : `, and loses ${formatLoss(option.throughputLoss)} of peak throughput`;
  const sentence = `${option.name} meets every target for ${priceOf(option, currency)}${speed}.`;
  if (option.basis !== 'fresh' || !today?.blocks.length) return sentence;
  const rpoOf = ({ scenarios }: Option, scenario: Scenario): number =>
    scenarios[scenario].rpoSeconds ?? Infinity;
  const weaker = SCENARIOS.filter((scenario) => rpoOf(option, scenario) > rpoOf(today, scenario) * 1.25);
  const price = weaker.length > 0 ? `, and can lose more than it does (${weaker.join(', ')})` : '';
  return `${sentence} It replaces today's protection${price}.`;
}
