import fc from 'fast-check';
import { expect, test } from 'vitest';
import { backup, example, minutes, primary } from '../model/examples.test-support';
import { exposureSegments, totalsOf } from '../model/timeline';
import { backtest, exposureOf, type CopyRun } from './backtest';

const run = (cut: number, takes: number): CopyRun => ({
  cut: minutes(cut),
  usableFrom: minutes(cut + takes),
});
const hourly = (takes: number, missing: number[] = []) =>
  Array.from({ length: 25 }, (_, hour) => hour).flatMap((hour) =>
    missing.includes(hour) ? [] : run(hour * 60, takes),
  );

function replayed(
  finished: CopyRun[],
  everyMinutes: number,
  declared: number | null = 60,
  until = 24 * 60 + 20,
) {
  return backtest({
    finished,
    declaredMs: () => (declared === null ? undefined : declared * 60_000),
    window: { from: minutes(0), until: minutes(until) },
    intervalSeconds: everyMinutes * 60,
    targetSeconds: 3600,
  })!;
}

test('hourly backups that take 20 minutes miss an hour a third of the time, and half-hourly ones never', () => {
  expect(replayed(hourly(20), 30)).toMatchObject({
    actual: { peakSeconds: 80 * 60, overTargetSeconds: 8 * 3600 },
    replayed: { peakSeconds: 50 * 60, overTargetSeconds: 0 },
    realRuns: 25,
    failedRuns: 0,
    skippedRuns: 0,
  });
});

test('no run starts while one is unfinished', () => {
  // Due every 15 minutes and taking 20, so every other one is skipped: two an hour.
  expect(replayed(hourly(20), 15)).toMatchObject({ replayed: { peakSeconds: 50 * 60 }, skippedRuns: 48 });
});

test.each([60, null])('a stretch of failures fails the new runs too (declared: %s)', (declared) => {
  // The last good run is cut at 9:30, and the next is usable at 13:20.
  expect(replayed(hourly(20, [10, 11, 12]), 30, declared)).toMatchObject({
    failedRuns: 3,
    actual: { peakSeconds: 260 * 60 },
    replayed: { peakSeconds: 230 * 60 },
  });
});

test('a schedule that has stopped is not replayed as if it ran, but a run under way has not failed', () => {
  expect(replayed(hourly(20), 30, 60, 30 * 60).replayed.peakSeconds).toBe(5.5 * 3600);
  expect(replayed(hourly(20), 30, 60, 25 * 60 + 10).failedRuns).toBe(0);
});

test('older points that retention has thinned are not failures', () => {
  const daily = [-5, -4, -3, -2, -1].map((day) => run(day * 1440, 20));
  const window = { from: minutes(-10_000), until: minutes(24 * 60 + 30) };
  const question = {
    finished: [...daily, ...hourly(20)],
    declaredMs: () => undefined,
    window,
    intervalSeconds: 3600,
  };
  expect(backtest(question)).toMatchObject({ failedRuns: 0, replayed: { overTargetSeconds: null } });
});

const histories = fc
  .array(fc.record({ takes: fc.integer({ min: 0, max: 55 }), fails: fc.boolean() }), {
    minLength: 2,
    maxLength: 12,
  })
  .map((slots) =>
    slots.flatMap(({ takes, fails }, hour) => (fails && hour > 0 ? [] : run(hour * 60, takes))),
  );

test('the real interval replays what really happened', () => {
  fc.assert(
    fc.property(histories, (finished) => {
      const { actual, replayed: again } = replayed(finished, 60, 60, 13 * 60 - 1);
      expect(again).toEqual(actual);
    }),
    { seed: 4, numRuns: 100 },
  );
});

test("the sawtooth is the model's own, even where runs overtake each other", () => {
  const runs = fc.uniqueArray(fc.tuple(fc.integer({ min: 1, max: 600 }), fc.integer({ min: 0, max: 150 })), {
    maxLength: 10,
    selector: ([cut]) => cut,
  });
  fc.assert(
    fc.property(runs, fc.integer({ min: 1, max: 200 }), (later, target) => {
      const finished = [run(0, 0), ...later.map(([cut, takes]) => run(cut, takes))];
      const subject = example({ copies: [primary], targets: { zone: { rpoSeconds: target * 60 } } });
      for (const { cut, usableFrom } of finished) {
        const copy = backup(0, { id: `backup-${cut}`, dataTime: cut, usableFrom });
        const claim = { type: 'copy', datasetId: 'data', copy } as const;
        subject.history.facts.push({ reporter: 'agent', from: usableFrom, until: Infinity, claim });
      }
      const window = { from: minutes(5), until: minutes(700) };
      const { peakSeconds, breachedSeconds } = totalsOf(exposureSegments(subject, 'zone', window));
      const exposure = exposureOf(finished, window, target * 60);
      expect(exposure.peakSeconds).toBe(peakSeconds);
      expect(exposure.overTargetSeconds).toBeCloseTo(breachedSeconds, 1);
    }),
    { seed: 4, numRuns: 100 },
  );
});
