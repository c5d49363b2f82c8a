import { describe, expect, test } from 'vitest';
import { predictThroughput, synchronousLoss } from './throughput';

const ROUND_TRIPS_MS = [0, 2, 10, 30];

/**
 * pgbench on PostgreSQL 15, each the median of three runs: tps with local commits, and then with a
 * synchronous standby at each round trip. `flushMs` is what that standby added for one client at 0 ms.
 */
const MEASURED = [
  { hotRows: 0, flushMs: 0.33, clients: 1, tps: 1002, synchronous: [754, 253, 81, 31] },
  { hotRows: 0, flushMs: 0.33, clients: 8, tps: 2102, synchronous: [1590, 1448, 570, 235] },
  { hotRows: 0, flushMs: 0.33, clients: 32, tps: 2314, synchronous: [2208, 1941, 1448, 840] },
  { hotRows: 4, flushMs: 0.82, clients: 1, tps: 714, synchronous: [450, 190, 76, 31] },
  { hotRows: 4, flushMs: 0.82, clients: 8, tps: 1635, synchronous: [1339, 820, 239, 90] },
  { hotRows: 4, flushMs: 0.82, clients: 32, tps: 1375, synchronous: [1072, 748, 258, 98] },
  { hotRows: 1, flushMs: 0.65, clients: 1, tps: 943, synchronous: [583, 236, 69, 29] },
  { hotRows: 1, flushMs: 0.65, clients: 8, tps: 867, synchronous: [595, 285, 76, 30] },
  { hotRows: 1, flushMs: 0.65, clients: 32, tps: 783, synchronous: [532, 240, 70, 28] },
];

const CELLS = MEASURED.flatMap(({ synchronous, ...load }) =>
  synchronous.map((measured, index) => ({ load, rttMs: ROUND_TRIPS_MS[index]!, measured })),
);

const medianSize = (errors: number[]) => errors.map(Math.abs).sort((a, b) => a - b)[errors.length >> 1];

describe('against measured pgbench runs', () => {
  test('the median error is under 10%, and none is over 26%', () => {
    const errors = CELLS.map(
      ({ load, rttMs, measured }) => predictThroughput(load, rttMs).expected / measured - 1,
    );
    expect(medianSize(errors)).toBeLessThan(0.1);
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.26);
  });

  test.each(['known', 'unknown'])('the range holds every run when the hot rows are %s', (rows) => {
    const outside = CELLS.filter(({ load, rttMs, measured }) => {
      const { low, high } = predictThroughput(
        rows === 'known' ? load : { ...load, hotRows: undefined },
        rttMs,
      );
      return measured < low || measured > high;
    });
    expect(outside).toEqual([]);
  });

  test('a baseline that already waits for a standby predicts a longer round trip', () => {
    const errors = MEASURED.map(({ synchronous: [, , at10, at30], ...load }) => {
      return predictThroughput({ ...load, tps: at10!, syncRttMs: 10 }, 30).expected / at30! - 1;
    });
    expect(medianSize(errors)).toBeLessThan(0.1);
  });

  test('the loss shown holds the loss measured', () => {
    for (const { load, rttMs, measured } of CELLS) {
      const { low, high } = synchronousLoss(load, rttMs);
      expect(low).toBeLessThanOrEqual(1 - measured / load.tps);
      expect(high).toBeGreaterThanOrEqual(1 - measured / load.tps);
    }
  });
});

test('a database with no writes loses nothing', () => {
  expect(synchronousLoss({ tps: 0, clients: 1, flushMs: 0.6 }, 30)).toMatchObject({ low: 0, high: 0 });
});
