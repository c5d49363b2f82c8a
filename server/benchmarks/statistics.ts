import jStat from 'jstat';
import type { Range } from '../model/vocabulary';

// Everything is worked on logarithms: a change is a ratio, and noise grows with the figure.

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function variance(values: number[]): number {
  const centre = mean(values);
  return values.reduce((sum, value) => sum + (value - centre) ** 2, 0) / (values.length - 1);
}

export function geometricMean(values: number[]): number {
  return values.length === 1 ? (values[0] ?? NaN) : Math.exp(mean(values.map(Math.log)));
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

function changeRange(centre: number, error: number, degreesOfFreedom: number, confidence: number): Range {
  const margin = error && jStat.studentt.inv((1 + confidence) / 2, degreesOfFreedom) * error;
  return { low: Math.expm1(centre - margin), high: Math.expm1(centre + margin) };
}

/** The 95% interval of the change from pairs of runs, in which drift that both share cancels out. */
export function pairedInterval(baseline: number[], variant: number[]): Range {
  const changes = variant.map((value, index) => Math.log(value / (baseline[index] ?? NaN)));
  return changeRange(mean(changes), Math.sqrt(variance(changes) / changes.length), changes.length - 1, 0.95);
}

/** The same for unrelated runs, by Welch's method. */
export function unpairedInterval(baseline: number[], variant: number[]): Range {
  const [before, after] = [baseline.map(Math.log), variant.map(Math.log)];
  const [a, b] = [variance(before) / before.length, variance(after) / after.length];
  const degreesOfFreedom = (a + b) ** 2 / (a ** 2 / (before.length - 1) + b ** 2 / (after.length - 1));
  return changeRange(mean(after) - mean(before), Math.sqrt(a + b), degreesOfFreedom, 0.95);
}

/** How far from these runs' mean one more would fall, 99 times in 100, if nothing had changed. */
export function predictionInterval(earlier: number[]): Range {
  const error = Math.sqrt(variance(earlier.map(Math.log)) * (1 + 1 / earlier.length));
  return changeRange(0, error, earlier.length - 1, 0.99);
}

/** An interval of change that allows for figures rounded by this fraction. */
export const widened = ({ low, high }: Range, rounding: number): Range => ({
  low: (low - rounding) / (1 + rounding),
  high: high + rounding * (1 + high),
});
