import clsx from 'clsx';
import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { StatusIcon } from '@/components/status/status-badge';
import { describeRpo, describeSeconds, SCENARIO_WORDING, STATUS_LOOK } from '@/components/status/wording';
import { TONE_TEXT } from '@/components/ui/badge';
import type { Assessment } from '@/server/model/results';
import { SCENARIOS, type Scenario } from '@/server/model/vocabulary';

interface ScenarioTabsProps {
  assessment: Assessment;
  scenario: Scenario;
  onChange: (scenario: Scenario) => void;
  children: ReactNode;
}

export function ScenarioTabs({ assessment, scenario, onChange, children }: ScenarioTabsProps): ReactNode {
  return (
    <Tabs.Root value={scenario} onValueChange={(next) => onChange(next as Scenario)} className="space-y-4">
      <Tabs.List aria-label="Scenario" className="grid gap-1 sm:grid-cols-4 sm:gap-2 xl:grid-cols-7">
        {SCENARIOS.map((each) => {
          const result = assessment.scenarios[each];
          const { label, tone } = STATUS_LOOK[result.status];
          return (
            <Tabs.Trigger
              key={each}
              value={each}
              className="min-w-0 grid-cols-[6rem_1fr_7.5rem] items-center rounded-lg border bg-surface px-3 py-1 text-left max-sm:grid sm:py-2 hover:border-edge data-[state=active]:border-ink data-[state=active]:ring data-[state=active]:ring-ink"
            >
              <span className="block font-semibold">{SCENARIO_WORDING[each].label}</span>
              <span
                className={clsx('flex items-center gap-1 text-xs font-medium sm:mb-1.5', TONE_TEXT[tone])}
              >
                <StatusIcon status={result.status} className="size-3" />
                {label}
              </span>
              <span className="grid grid-cols-[auto_1fr] items-baseline gap-x-2 tabular-nums max-sm:text-xs">
                <span className="text-2xs text-muted">RPO</span>
                <span data-testid={`rpo-${each}`} className="font-medium">
                  {describeRpo(result)}
                </span>
                <span className="text-2xs text-muted">RTO</span>
                <span className="text-muted">{describeSeconds(result.rtoSeconds)}</span>
              </span>
            </Tabs.Trigger>
          );
        })}
      </Tabs.List>
      <Tabs.Content value={scenario} className="space-y-4 rounded-lg">
        {children}
      </Tabs.Content>
    </Tabs.Root>
  );
}
