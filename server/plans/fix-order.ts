import type { Assessment } from '../model/results';
import { SCENARIOS, STATUSES, type Scenario, type Status } from '../model/vocabulary';
import { cents } from '../planner/costs';
import { TIMES_PER_YEAR } from '../planner/options';
import type { FleetFix } from './views';

export type UnrankedFix = Omit<FleetFix, 'runningTotal' | 'totalIsPartial'>;

/** Losing everything is taken to be ten times as bad as losing too much. At risk is over target part of the time. */
const SEVERITY: Partial<Record<Status, number>> = { unprotected: 10, breached: 1, 'at-risk': 0.5 };

export function missedIn({ scenarios }: Assessment): Scenario[] {
  const rank = (scenario: Scenario): number => STATUSES.indexOf(scenarios[scenario].status);
  return SCENARIOS.filter((scenario) => scenarios[scenario].status in SEVERITY).sort(
    (a, b) => rank(a) - rank(b),
  );
}

export function riskOf({ scenarios }: Assessment): number {
  return cents(
    SCENARIOS.reduce(
      (sum, scenario) => sum + TIMES_PER_YEAR[scenario] * (SEVERITY[scenarios[scenario].status] ?? 0),
      0,
    ),
  );
}

/** What costs nothing more, then what has a price, then what lacks one, then what can't be fixed. */
function groupOf({ extraMonthlyCost, missingPrices }: UnrankedFix): number {
  return extraMonthlyCost === null ? 3 : missingPrices.length > 0 ? 2 : extraMonthlyCost > 0 ? 1 : 0;
}

const worthOf = (fix: UnrankedFix): number =>
  fix.riskRemoved / (groupOf(fix) === 1 ? (fix.extraMonthlyCost ?? 1) : 1);

export function ranked(fixes: UnrankedFix[]): FleetFix[] {
  let [runningTotal, totalIsPartial] = [0, false];
  return fixes
    .toSorted((a, b) => groupOf(a) - groupOf(b) || worthOf(b) - worthOf(a))
    .map((fix) => {
      runningTotal = cents(runningTotal + (fix.extraMonthlyCost ?? 0));
      totalIsPartial ||= fix.missingPrices.length > 0;
      return { ...fix, runningTotal, totalIsPartial };
    });
}
