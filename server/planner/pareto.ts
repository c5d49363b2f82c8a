import { scenariosOf, type Targets } from './candidates';
import { byCost, type Strategy } from './search';

const MOST_OPTIONS = 8;

/** Less is better in each. `slack` is how much better one must be for the difference to matter. */
function axesOf(
  targets: Targets,
): { of: (strategy: Strategy) => number; slack: (value: number) => number }[] {
  const time = (value: number): number => Math.max(5, value * 0.25);
  return [
    { of: ({ unpriced }) => +unpriced, slack: () => 0 },
    { of: ({ cost }) => cost, slack: (cost) => cost * 0.05 },
    { of: ({ loss }) => (loss.low + loss.high) / 2, slack: () => 0.03 },
    ...scenariosOf(targets).flatMap((scenario) => [
      // Zero by guarantee is better than any lag, however small.
      {
        of: ({ figures }: Strategy) =>
          figures[scenario]?.guaranteed ? -10 : (figures[scenario]?.rpoSeconds ?? Infinity),
        slack: time,
      },
      { of: ({ figures }: Strategy) => figures[scenario]?.rtoSeconds ?? Infinity, slack: time },
    ]),
  ];
}

/** The product of every RPO and RTO, so that halving any one counts the same. Less is stronger. */
export function weakness({ figures }: Pick<Strategy, 'figures'>): number {
  return Object.values(figures).reduce(
    (sum, each) => sum + Math.log1p(each?.rpoSeconds ?? Infinity) + Math.log1p(each?.rtoSeconds ?? Infinity),
    0,
  );
}

/** Cheapest first, each clearly better in something than every cheaper one. */
export function paretoFront(strategies: Strategy[], targets: Targets): Strategy[] {
  const axes = axesOf(targets);
  const front: { strategy: Strategy; values: number[]; within: number[] }[] = [];
  const noWorse = (a: number[], b: number[]): boolean => a.every((value, axis) => value <= (b[axis] ?? 0));
  for (const strategy of strategies.toSorted(byCost)) {
    const values = axes.map(({ of }) => of(strategy));
    if (front.findLast(({ within }) => noWorse(within, values))) continue;
    front.push({
      strategy,
      values,
      within: values.map((value, axis) => value - (axes[axis]?.slack(value) ?? 0)),
    });
  }
  return front
    .filter(
      (one, index) =>
        index === 0 || !front.some((other) => other !== one && noWorse(other.values, one.values)),
    )
    .map(({ strategy }) => strategy);
}

/** Few enough to read: those that must stay, and then the cheapest of each mix of products. */
export function shortlist(front: Strategy[], keep: Strategy[]): Strategy[] {
  const chosen = new Set(keep);
  const kinds = ({ parts }: Strategy): string =>
    parts
      .map(({ type }) => `${type.product} ${type.synchronous}`)
      .sort()
      .join();
  const seen = new Set(keep.map(kinds));
  for (const strategy of front) {
    if (chosen.size < MOST_OPTIONS && !seen.has(kinds(strategy))) chosen.add(strategy);
    seen.add(kinds(strategy));
  }
  return [...chosen].sort(byCost);
}
