import fc from 'fast-check';
import { expect, test } from 'vitest';
import { thinned } from './thinning';

test('thinning keeps the peak, the order and the limit', () => {
  const values = fc.array(fc.option(fc.nat(1000), { freq: 20 }), {
    minLength: 1,
    maxLength: 400,
    size: 'max',
  });
  fc.assert(
    fc.property(values, (seconds) => {
      const kept = thinned(
        seconds.map((value, at) => ({ at, seconds: value })),
        50,
      );
      expect(kept.length).toBeLessThanOrEqual(50);
      expect(Math.max(...kept.map((point) => point.seconds ?? -1))).toBe(
        Math.max(...seconds.map((value) => value ?? -1)),
      );
      expect(kept.map(({ at }) => at)).toEqual(kept.map(({ at }) => at).sort((a, b) => a - b));
    }),
    { seed: 1 },
  );
});
