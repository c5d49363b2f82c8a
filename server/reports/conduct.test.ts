import { expect, it } from 'vitest';
import type { Standing } from '../model/results';
import { outcomeOf } from './conduct';

function outcomeAfter(...parts: [objective: number, milliseconds: Partial<Record<Standing, number>>][]) {
  let from = 0;
  return outcomeOf(
    parts.flatMap(([objective, lengths]) =>
      Object.entries(lengths).map(([standing, length]) => ({
        ...{ from, until: (from += length), standing: standing as Standing },
        terms: { tier: null, application: null, objective, scenarios: {}, ignored: null },
      })),
    ),
  );
}

it.each([
  [0.999, { within: 999_000, breached: 1000 }, 'kept'],
  [0.999, { within: 998_999, breached: 1001 }, 'missed'],
  [0.999, { within: 998_999, unprotected: 1001 }, 'missed'],
  [0.999, { within: 998_999, breached: 1000, unknown: 1 }, 'unproven'],
  [0.9, { within: 900, unknown: 100 }, 'kept'],
  [0.5, { unknown: 1000 }, 'unproven'],
  [1, { within: 3e10, breached: 1 }, 'missed'],
  [1, { within: 3e10 }, 'kept'],
  [0.99, {}, 'no-target'],
])('an objective of %d with %o is %s', (objective, lengths, outcome) => {
  expect(outcomeAfter([objective, lengths])).toBe(outcome);
});

it('lets no looser objective mend a stricter one', () => {
  expect(outcomeAfter([0.999, { within: 990, breached: 10 }], [0.5, { within: 1e9 }])).toBe('missed');
});
