import { expect, test } from 'vitest';
import { noise } from '../sample/noise';
import { compareRuns } from './compare';
import { experimentsOf } from './experiments';
import { run } from './runs.test-support';

// The sleep data of Student (1908), as logarithms, with the intervals that R's t.test gives for them.
const SLEEP = [
  [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2],
  [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
];

test.each([
  ['paired', 'trial', 0.7001142, 2.4598858, 'better'],
  ['unpaired', null, -0.2054832, 3.3654832, 'unclear'],
])('%s runs give the published interval', (_how, experiment, low, high, verdict) => {
  const [baseline, variant] = SLEEP.map((side) =>
    side.map((log, round) => run(Math.exp(log), { experiment, round })),
  );
  const [change] = compareRuns(baseline, variant.toReversed()).changes;
  expect([change.change, change.interval!.low, change.interval!.high].map(Math.log1p)).toEqual(
    [1.58, low, high].map((value) => expect.closeTo(value, 4)),
  );
  expect(change.verdict).toBe(verdict);
});

test('noise alone is called a change about one time in twenty, or less', () => {
  const noisy = (key: string, trial: number) =>
    [0, 1, 2].map((n) =>
      run(
        1000 *
          Math.exp(
            0.1 *
              Math.sqrt(-2 * Math.log(noise(key + n, trial))) *
              Math.cos(2 * Math.PI * noise(n + key, trial)),
          ),
      ),
    );
  const verdicts = Array.from(
    { length: 1000 },
    (_, trial) => compareRuns(noisy('a', trial), noisy('b', trial)).changes[0].verdict,
  );
  const findings = verdicts.filter((verdict) => verdict !== 'unclear').length;
  expect(findings).toBeGreaterThan(10);
  expect(findings).toBeLessThan(65);
});

test.each([
  ['one run each', [run(1000)], [run(100)]],
  ['one run on a side', [run(1000), run(1001)], [run(100)]],
  ['each output imported twice', [run(1000), run(1000)], [run(100), run(100)]],
])('%s is too few to tell, however large the change', (_what, baseline, variant) => {
  const { changes, summary } = compareRuns(baseline, variant);
  expect(changes).toMatchObject([{ verdict: 'too-few', interval: null }]);
  expect(summary).toMatch(/−90%.*too few to tell/);
});

test('more latency is worse', () => {
  const timed = (...latencies: number[]) =>
    latencies.map((latencyAvgMs) => run(0, { metrics: { latencyAvgMs } }));
  expect(compareRuns(timed(1, 1.01, 0.99), timed(2, 2.01, 1.99)).changes).toMatchObject([
    { metric: 'latencyAvgMs', verdict: 'worse' },
  ]);
});

test('every difference but the thing compared is a warning', () => {
  const baseline = run(1000, { context: { protocol: 'A', rttMs: 10 }, settings: { clients: '8' } });
  const variant = run(900, { context: { protocol: 'C', rttMs: 10.4 }, settings: { clients: '16' } });
  expect(compareRuns([baseline], [variant])).toMatchObject({
    compared: 'protocol',
    warnings: ['The runs also differ in clients: 8 against 16.'],
  });
  expect(compareRuns([baseline], [variant], 'clients').warnings).toEqual([
    'The runs also differ in protocol: A against C.',
  ]);
  expect(compareRuns([baseline, variant], [run(1, { ...variant, id: 'other' })]).warnings).toContain(
    'Runs on the same side differ in clients.',
  );
});

test.each([
  [run(1, { incomplete: 'it was aborted' }), /incomplete.*aborted/],
  [run(1, { tool: 'sysbench' }), /different tools/],
  [run(0, { metrics: { readIops: 1 } }), /no figure in common/],
])('what cannot be compared is refused', (variant, cause) => {
  expect(() => compareRuns([run(1)], [variant])).toThrow(cause);
});

test('an experiment leaves out a round whose run did not finish', () => {
  const runs = [1, 2, 3].flatMap((round) => [
    run(500 + round, { experiment: 'x', round, label: 'on', incomplete: round === 3 ? 'cut short' : null }),
    run(1000 - round, { experiment: 'x', round, label: 'local', baseline: true }),
  ]);
  expect(experimentsOf(runs)[0].comparisons).toMatchObject([
    {
      paired: true,
      baseline: { label: 'local' },
      changes: [{ baselineValues: [999, 998], variantValues: [501, 502] }],
      warnings: [expect.stringContaining('no partner')],
    },
  ]);
});

test('copies of a run do not narrow the interval', () => {
  const side = (values: number[]) => values.map((tps) => run(tps));
  const once = compareRuns(side([1000, 1100]), side([900, 990]));
  const thrice = compareRuns(
    side([1000, 1100, 1000, 1100, 1000, 1100]),
    side([900, 990, 900, 990, 900, 990]),
  );
  expect(thrice.changes).toEqual(once.changes);
  expect(thrice.changes[0]?.verdict).toBe('unclear');
});

test.each([
  [11.24, 'unclear'],
  [16.12, 'worse'],
])("a p95 that moves from sysbench's step at 11.04 ms to that at %d is %s", (to, verdict) => {
  const side = (latencyP95Ms: number) =>
    [1000, 1001].map((tps) => run(tps, { metrics: { tps, latencyP95Ms } }));
  expect(compareRuns(side(11.04), side(to)).changes[1]).toMatchObject({ metric: 'latencyP95Ms', verdict });
});
