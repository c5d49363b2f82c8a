'use client';

import dynamic from 'next/dynamic';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { ChartData } from '@/components/charts/chart-data';
import { Legend } from '@/components/charts/legend';
import { SCENARIO_WORDING } from '@/components/status/wording';
import { Card } from '@/components/ui/card';
import { Segmented } from '@/components/ui/segmented';
import { Skeleton } from '@/components/ui/skeleton';
import { SCENARIOS, type Scenario } from '@/server/model/vocabulary';
import type { PlanInputs } from '@/server/planner/inputs';
import type { Plan } from '@/server/planner/plan-types';
import { describeCost, describeFigure, pricesNote, targetedScenarios } from '../wording';
import { costPoints } from './cost-points';

const CostPlot = dynamic(() => import('./cost-plot'), {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

const DOT = 'size-2.5 rounded-full border-[1.5px]';
const LEGEND = [
  { label: 'Pareto front', swatch: 'h-0.5 w-4 bg-accent' },
  { label: 'Target', swatch: 'h-3 border-l border-dashed border-muted' },
  { label: 'Misses a target', swatch: `${DOT} border-bad` },
  { label: 'Price missing', swatch: `${DOT} border-dashed border-accent` },
];

export function CostCard({
  plan,
  inputs,
  chosenId,
}: {
  plan: Plan;
  inputs: PlanInputs;
  chosenId: string | undefined;
}): ReactNode {
  const [wanted, setWanted] = useQueryState('chart', parseAsStringLiteral(SCENARIOS));
  const scenarios = targetedScenarios(inputs);
  const variety = (scenario: Scenario): number =>
    new Set(costPoints(plan.options, scenario).map(({ rpoSeconds }) => rpoSeconds)).size;
  const scenario =
    scenarios.find((each) => each === wanted) ?? scenarios.toSorted((a, b) => variety(b) - variety(a))[0];
  if (!scenario) return null;
  const points = costPoints(plan.options, scenario);
  return (
    <Card
      title="Cost against RPO"
      description={`A month, in ${pricesNote(plan)}. An option above the front is better in some other way.`}
      actions={
        <Segmented
          label="Scenario"
          value={scenario}
          options={scenarios.map((value) => ({ value, label: SCENARIO_WORDING[value].label }))}
          onChange={(next) => void setWanted(next)}
        />
      }
    >
      <div className="mb-2 h-60">
        {points.length > 0 ? (
          <CostPlot
            points={points}
            targetSeconds={inputs.targets[scenario]?.rpoSeconds}
            currency={plan.currency}
            chosenId={chosenId}
          />
        ) : (
          <p className="grid h-full place-items-center text-muted">
            No option leaves a copy in this scenario.
          </p>
        )}
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <Legend items={LEGEND} />
        <ChartData
          label="Cost against RPO"
          items={plan.options}
          columns={{
            RPO: (option) => describeFigure(option.scenarios[scenario].rpoSeconds),
            'A month': (option) => describeCost(option, plan.currency),
            Option: (option) => option.name,
          }}
        />
      </div>
    </Card>
  );
}
