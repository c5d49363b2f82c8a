import clsx from 'clsx';
import type { ReactNode } from 'react';
import { keepUnitsTogether } from '@/components/format/duration-text';
import { SCENARIO_WORDING } from '@/components/status/wording';
import { Card } from '@/components/ui/card';
import type { Scenario } from '@/server/model/vocabulary';
import type { Plan } from '@/server/planner/plan-types';
import { formatMoney } from '@/server/planner/price-book';
import { pricesNote, replacesToday } from '../wording';
import { Cost, Loss, OptionBadges, Outlook } from './option-marks';

interface OptionsCardProps {
  plan: Plan;
  scenarios: Scenario[];
  chosenId: string | undefined;
  /** Left out where the choice is made. */
  onChoose?: (id: string) => void;
}

export function OptionsCard({ plan, scenarios, chosenId, onChoose }: OptionsCardProps): ReactNode {
  const { options, currency } = plan;
  const hasStakes = options.some(({ expectedYearlyLoss }) => expectedYearlyLoss !== null);
  const advice = onChoose ? 'Choose one for its details and configuration. ' : '';
  return (
    <Card
      flush
      title="Options"
      description={`${advice}Figures are the worst case. Costs are in ${pricesNote(plan)}.`}
    >
      <ul className="divide-y">
        {options.map((option, index) => (
          <li key={option.id} className={clsx('px-4 py-2.5', option.id === chosenId && 'bg-accent/4')}>
            <label className="flex gap-2 has-enabled:cursor-pointer">
              <input
                type="radio"
                name="option"
                className="mt-0.75 size-3.5 shrink-0 accent-accent"
                checked={option.id === chosenId}
                disabled={!onChoose}
                onChange={() => onChoose?.(option.id)}
              />
              <span className="flex min-w-0 flex-wrap gap-x-2 gap-y-1">
                <span className="min-w-0 font-medium">
                  {index + 1}. {keepUnitsTogether(option.name)}
                  {replacesToday(option, plan) && (
                    <span className="font-normal text-muted">, in place of today’s protection</span>
                  )}
                </span>
                <OptionBadges option={option} />
              </span>
            </label>
            <dl className="mt-1.5 grid grid-cols-[repeat(auto-fill,minmax(7rem,1fr))] gap-2 pl-5.5">
              <Cell label="A month">
                <Cost option={option} currency={currency} />
              </Cell>
              <Cell label="Throughput lost">
                <Loss option={option} />
              </Cell>
              {scenarios.map((scenario) => (
                <Cell key={scenario} label={`${SCENARIO_WORDING[scenario].label} RPO`}>
                  <Outlook outlook={option.scenarios[scenario]} />
                </Cell>
              ))}
              {hasStakes && (
                <Cell label="Expected loss a year">
                  {option.expectedYearlyLoss === null
                    ? 'Everything at stake'
                    : formatMoney(option.expectedYearlyLoss, currency)}
                </Cell>
              )}
            </dl>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Cell({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt className="text-xs text-muted">{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
