import { expect, test } from 'vitest';
import { regressionsOf } from './regressions';
import { run } from './runs.test-support';
import { scalingOf } from './scaling';
import { stallsOf } from './stalls';

const sweep = (storageClass: string, values: number[], more = {}) =>
  values.map((tps, step) => run(tps, { context: { storageClass, workloads: 3 * (step + 1) }, ...more }));

test.each([
  [
    'between two steps',
    [100, 100, 100, 100],
    [40, 80, 140, 200],
    [{ workloads: 7, value: 100, leader: 'b', overtaken: 'a' }],
  ],
  ['on a step', [100, 100, 100], [50, 100, 150], [{ workloads: 6, value: 100, leader: 'b', overtaken: 'a' }]],
  ['nowhere if the lines only touch', [100, 100, 100], [50, 100, 50], []],
  ['nowhere beyond what was measured', [100, 100], [50, 90, 130], []],
])('the crossover is %s', (_where, a, b, crossovers) => {
  expect(scalingOf([...sweep('a', a), ...sweep('b', b)])).toMatchObject([{ metric: 'tps', crossovers }]);
});

test('sweeps of different tests, and unfinished runs, share no chart', () => {
  const runs = [
    ...sweep('a', [1, 2]),
    ...sweep('b', [2, 1], { settings: { scale: '9' } }),
    ...sweep('c', [1, 2], { incomplete: 'cut' }),
  ];
  expect(scalingOf(runs).map(({ series }) => series.map(({ name }) => name))).toEqual([['a'], ['b']]);
});

test('a stall runs from the last good line to the last bad one', () => {
  const progress = [0, 100, 98, 0, 0, 5, 101, 60, 99].map((tps, index) => ({
    seconds: 5 * (index + 1),
    tps,
  }));
  expect(stallsOf(progress)).toEqual([
    { from: 0, until: 5 },
    { from: 15, until: 30 },
  ]);
});

test.each([
  ['a fall from steady runs', [1000, 1010, 990], 700, {}, 1],
  ['a trifle', [1000, 1001, 999], 950, {}, 0],
  ['a rise', [1000, 1010, 990], 2000, {}, 0],
  ['a fall within the usual noise', [1000, 1400, 750], 700, {}, 0],
  ['a fall from too few runs', [1000, 1001], 700, {}, 0],
  ['a fall from one run imported thrice', [1000, 1000, 1000], 700, {}, 0],
  ['a fall in another test', [1000, 1010, 990], 700, { settings: { clients: '1' } }, 0],
  ['a fall on another class', [1000, 1010, 990], 700, { context: { storageClass: 'other' } }, 0],
])('%s gives the right number of regressions', (_what, before, tps, more, count) => {
  const context = { storageClass: 'ceph' };
  const earlier = before.map((value) => run(value, { context }));
  expect(regressionsOf(run(tps, { context, ...more }), earlier)).toHaveLength(count);
});
