import type { Scenario } from '@/server/model/vocabulary';
import type { Option } from '@/server/planner/plan-types';

export interface CostPoint {
  /** Its place in the list of options. */
  number: number;
  option: Option;
  rpoSeconds: number;
}

/** An option with no surviving copy has no RPO to draw. */
export function costPoints(options: Option[], scenario: Scenario): CostPoint[] {
  return options.flatMap((option, index) => {
    const { rpoSeconds } = option.scenarios[scenario];
    return rpoSeconds === null ? [] : [{ number: index + 1, option, rpoSeconds }];
  });
}

/** Of those that meet the targets at a known price, the ones that nothing beats on both axes. */
export function frontOf(points: CostPoint[]): CostPoint[] {
  const sorted = points
    .filter(({ option }) => option.meetsTargets && option.missingPrices.length === 0)
    .sort((a, b) => a.rpoSeconds - b.rpoSeconds || a.option.monthlyCost - b.option.monthlyCost);
  return sorted.filter((point, index) =>
    sorted.slice(0, index).every(({ option }) => option.monthlyCost > point.option.monthlyCost),
  );
}
