import { SCENARIOS, type Range, type Scenario } from '../model/vocabulary';
import { meets, scenariosOf, type Candidate, type FigureSet, type Targets } from './candidates';
import { totalOf } from './costs';
import type { PlanInputs } from './inputs';
import type { Block, CostLine, Figures, ThroughputLoss } from './plan-types';

/** What blocks are added to: a plain volume, or today's set-up. */
export interface Base {
  basis: 'fresh' | 'addition';
  blocks: Block[];
  figures: FigureSet;
  costs: CostLine[];
  loss: ThroughputLoss;
  disk: PlanInputs['site']['disk'];
  /** The engine does not run without a block in this slot. */
  needsSlot?: Candidate['type']['slot'];
}

export interface Strategy {
  base: Base;
  parts: Candidate[];
  /** For each scenario with a target, the best copy that meets it, or else the best. */
  figures: FigureSet;
  cost: number;
  unpriced: boolean;
  loss: Range;
}

export const idOf = ({ base, parts }: Pick<Strategy, 'base' | 'parts'>): string =>
  [base.basis, ...parts.map(({ type, pace }) => `${type.name} @${pace.intervalSeconds}`).sort()].join(' | ');

export function byLoss(a: Figures, b: Figures): number {
  return (
    (a.rpoSeconds ?? Infinity) - (b.rpoSeconds ?? Infinity) ||
    +b.guaranteed - +a.guaranteed ||
    (a.rtoSeconds ?? Infinity) - (b.rtoSeconds ?? Infinity) ||
    0
  );
}

/** A block that replaces the disk takes the disk's own survival away with it. */
const figuresLeft = (base: Base, parts: Candidate[]): FigureSet =>
  parts.some(({ type }) => type.givesDisk) ? { pod: base.figures.pod } : base.figures;

function bestWay(sources: FigureSet[], scenario: Scenario, targets: Targets): Figures | undefined {
  let best: Figures | undefined;
  for (const source of sources) {
    const way = source[scenario];
    if (!way) continue;
    const lead = best
      ? +meets(way, targets[scenario]) - +meets(best, targets[scenario]) || byLoss(best, way)
      : 1;
    if (lead > 0) best = way;
  }
  return best;
}

/** A search makes thousands of these, so it works out only what ranks them. */
export function strategyOf(base: Base, parts: Candidate[], targets: Targets): Strategy {
  const figures: FigureSet = {};
  const sources = [figuresLeft(base, parts), ...parts.map((part) => part.figures)];
  for (const scenario of SCENARIOS)
    if (targets[scenario]) figures[scenario] = bestWay(sources, scenario, targets);
  let cost = totalOf(base.costs);
  let [keptAtBest, keptAtWorst] = [1 - base.loss.low, 1 - base.loss.high];
  const licensed = new Set<string | undefined>();
  for (const { type, loss, cost: own, licenceCost } of parts) {
    cost += licensed.has(type.installs) ? own - licenceCost : own;
    licensed.add(type.installs);
    keptAtBest *= 1 - loss.low;
    keptAtWorst *= 1 - loss.high;
  }
  const unpriced = parts.some((part) => part.unpriced) || base.costs.some(({ monthly }) => monthly === null);
  return { base, parts, figures, cost, unpriced, loss: { low: 1 - keptAtBest, high: 1 - keptAtWorst } };
}

export function canJoin(base: Base, parts: Candidate[], next: Candidate): boolean {
  if (parts.some(({ type }) => type.slot === next.type.slot)) return false;
  const disk = next.type.givesDisk ?? parts.find(({ type }) => type.givesDisk)?.type.givesDisk;
  if (disk && [...parts, next].some(({ type }) => (type.needsDisk ?? disk) !== disk)) return false;
  // New storage under a running workload is a move, which a fresh strategy stands for.
  if (base.basis === 'addition' && next.type.slot === 'storage') return false;
  const all = [...parts, next];
  const rate = all.reduce(
    (sum, { type, pace }) =>
      sum +
      (type.cadence?.snapshotsPerHour ? 3600 / pace.intervalSeconds / type.cadence.snapshotsPerHour : 0),
    0,
  );
  return rate <= 1 + 1e-9;
}

export function fitsDisk(base: Base, parts: Candidate[]): boolean {
  const disk = parts.find(({ type }) => type.givesDisk)?.type.givesDisk ?? base.disk;
  return parts.every(({ type }) => (type.needsDisk ?? disk) === disk);
}

/**
 * Every set of blocks that meets the targets with none to spare. With `cheapestOnly`, sets that
 * already cost more than one that was found are not followed.
 */
export function search(
  base: Base,
  candidates: Candidate[],
  targets: Targets,
  { cheapestOnly = false } = {},
): Strategy[] {
  const scenarios = scenariosOf(targets);
  const maskOf = (figures: FigureSet): number =>
    scenarios.reduce(
      (mask, scenario: Scenario, bit) =>
        meets(figures[scenario], targets[scenario]) ? mask | (1 << bit) : mask,
      0,
    );
  const slotBit = 1 << scenarios.length;
  const diskBit = slotBit << 1;
  const wanted = (slotBit - 1) | (base.needsSlot ? slotBit : 0);
  const offers = candidates
    .map((candidate) => ({
      candidate,
      mask:
        maskOf(candidate.figures) |
        (candidate.type.slot === base.needsSlot ? slotBit : 0) |
        (candidate.type.givesDisk ? diskBit : 0),
    }))
    .sort((a, b) => a.candidate.cost - b.candidate.cost);
  type Offer = (typeof offers)[number];
  const [onOwnDisk, onOtherDisk] = [maskOf(base.figures), maskOf({ pod: base.figures.pod })];
  const covered = (chosen: Offer[]): number =>
    chosen.reduce(
      (mask, offer) => mask | offer.mask,
      chosen.some(({ candidate }) => candidate.type.givesDisk) ? onOtherDisk : onOwnDisk,
    );

  const found: Strategy[] = [];
  let bound = Infinity;
  const isSpare = (offer: Offer, chosen: Offer[]): boolean => {
    const rest = chosen.filter((other) => other !== offer);
    return (wanted & covered(chosen) & ~covered(rest)) === 0 && !offer.candidate.type.givesDisk;
  };
  const extend = (chosen: Offer[], left: Offer[], cost: number): void => {
    if (chosen.some((offer) => isSpare(offer, chosen))) return;
    const parts = chosen.map(({ candidate }) => candidate);
    // Storage may be worth having only for the snapshots that it can take.
    const open = wanted & ~covered(chosen) || (fitsDisk(base, parts) ? 0 : diskBit);
    if (open === 0) {
      const strategy = strategyOf(base, parts, targets);
      found.push(strategy);
      if (cheapestOnly && !strategy.unpriced)
        bound = Math.min(bound, strategy.cost - totalOf(base.costs) + 0.01);
      return;
    }
    // Some block must meet the first open target. Each that has had its turn is left out of the later turns.
    const next = open & -open;
    let rest = left;
    for (const offer of left.filter(({ mask }) => mask & next)) {
      if (cost + offer.candidate.cost - offer.candidate.licenceCost > bound) continue;
      rest = rest.filter((other) => other !== offer);
      if (canJoin(base, parts, offer.candidate))
        extend([...chosen, offer], rest, cost + offer.candidate.cost - offer.candidate.licenceCost);
    }
  };
  extend([], offers, 0);
  return found;
}

/** Cheapest first. A missing price could be anything, so it comes after every known one. */
export function byCost(a: Strategy, b: Strategy): number {
  const seldom = ({ parts }: Strategy): number =>
    parts.reduce((sum, { pace }) => sum + pace.intervalSeconds, 0);
  return (
    +a.unpriced - +b.unpriced ||
    Math.round(a.cost * 100) - Math.round(b.cost * 100) ||
    a.loss.high - b.loss.high ||
    a.parts.length - b.parts.length ||
    seldom(b) - seldom(a)
  );
}
