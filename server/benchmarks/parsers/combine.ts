import type { Metrics } from '../measurement';

type Name = keyof Metrics;
type Merge = (a: number, b: number) => number;

const RATES: Name[] = ['readIops', 'writeIops', 'readBytesPerSecond', 'writeBytesPerSecond'];
const MEANS: Name[] = ['latencyAvgMs', 'fsyncAvgMs'];
const TAILS: Name[] = ['latencyP95Ms', 'latencyP99Ms', 'latencyMaxMs', 'fsyncP99Ms'];

const add: Merge = (a, b) => a + b;

function merged(parts: Metrics[], names: Name[], merge: Merge): Metrics {
  const result: Metrics = {};
  for (const name of names) {
    const values = parts.map((part) => part[name]).filter((value) => value !== undefined);
    if (values.length > 0) result[name] = values.reduce((a, b) => merge(a, b));
  }
  return result;
}

function meanByOperations(parts: Metrics[], name: Name): Metrics {
  let [total, operations] = [0, 0];
  for (const part of parts) {
    const value = part[name];
    if (value === undefined) continue;
    const weight = (part.readIops ?? 0) + (part.writeIops ?? 0) || 1;
    total += value * weight;
    operations += weight;
  }
  return operations > 0 ? { [name]: total / operations } : {};
}

/** Work done at the same time. Percentiles cannot be merged, so the worst stands as an upper bound. */
export function together(parts: Metrics[]): Metrics {
  if (parts.length === 1) return { ...parts[0] };
  return {
    ...merged(parts, RATES, add),
    ...meanByOperations(parts, 'latencyAvgMs'),
    ...meanByOperations(parts, 'fsyncAvgMs'),
    ...merged(parts, ['latencyMinMs'], Math.min),
    ...merged(parts, [...TAILS, 'durationSeconds'], Math.max),
  };
}

/** Work done in turn, each part to find one limit: the best of each figure. */
export function inTurn(parts: Metrics[]): Metrics {
  if (parts.length === 1) return { ...parts[0] };
  return {
    ...merged(parts, RATES, Math.max),
    ...merged(parts, [...MEANS, ...TAILS, 'latencyMinMs'], Math.min),
    ...merged(parts, ['durationSeconds'], add),
  };
}
