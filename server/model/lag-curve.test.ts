import { expect, it } from 'vitest';
import { lagAt, lagCurve, pieceFrom } from './lag-curve';

it('lets lag grow after a report with no sample, though a later contact ends just when the sample would have', () => {
  const sample = { observedAt: 0, intervalSeconds: 120, points: [{ at: 0, lagSeconds: 1 }] };
  const lagAfter100s = (...stretches) => {
    const contacts = stretches.map(([from, until]) => ({ reporter: 'agent', from, until, failures: [] }));
    return lagAt(pieceFrom(lagCurve([sample], contacts), 100_000), 100_000);
  };
  expect(lagAfter100s([0, 360_000])).toBe(1);
  expect(lagAfter100s([0, 210_000], [330_000, 360_000])).toBe(101);
});

it('takes a first sample that is far behind to have stalled, however long the interval', () => {
  const contacts = [{ reporter: 'agent', from: 0, until: 3 * 86_400_000, failures: [] }];
  const lagAfterAnHour = (lagSeconds) => {
    const sample = { observedAt: 0, intervalSeconds: 86_400, points: [{ at: 0, lagSeconds }] };
    return lagAt(pieceFrom(lagCurve([sample], contacts), 3_600_000), 3_600_000);
  };
  expect([lagAfterAnHour(2), lagAfterAnHour(600)]).toEqual([2, 4200]);
});
