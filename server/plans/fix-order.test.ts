import { expect, test } from 'vitest';
import { ranked, type UnrankedFix } from './fix-order';

const fix = (
  name: string,
  riskRemoved: number,
  extraMonthlyCost: number | null,
  missingPrices: string[] = [],
) => ({ fix: name, riskRemoved, extraMonthlyCost, missingPrices }) as UnrankedFix;

test('fixes go by risk removed for the money, and a missing price is never taken as free', () => {
  const rows = ranked([
    fix('none', 0, null),
    fix('unpriced', 50, 0, ['Portworx licence']),
    fix('dear', 10, 100),
    fix('cheap', 1, 2),
    fix('saving', 0.1, -5),
    fix('repair', 2, 0),
  ]);
  expect(rows.map((row) => [row.fix, row.runningTotal, row.totalIsPartial])).toEqual([
    ['repair', 0, false],
    ['saving', -5, false],
    ['cheap', -3, false],
    ['dear', 97, false],
    ['unpriced', 97, true],
    ['none', 97, true],
  ]);
});
