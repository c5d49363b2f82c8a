import clsx from 'clsx';
import type { ReactNode } from 'react';
import { SCENARIO_WORDING } from '@/components/status/wording';
import { Card } from '@/components/ui/card';
import { HeadRow, Table, Td } from '@/components/ui/table';
import type { Scenario } from '@/server/model/vocabulary';
import type { Plan } from '@/server/planner/plan-types';
import { formatMoney } from '@/server/planner/price-book';
import { pricesNote } from '../wording';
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
  return (
    <Card
      flush
      title="Options"
      description={`${onChoose ? 'Choose one for its details and configuration. ' : ''}Figures are the worst case. Costs are in ${pricesNote(plan)}.`}
    >
      <Table label="Options">
        <HeadRow
          columns={[
            'Option',
            'A month',
            'Throughput lost',
            ...scenarios.map((scenario) => `${SCENARIO_WORDING[scenario].label} RPO`),
            ...(hasStakes ? ['Expected loss a year'] : []),
          ]}
        />
        <tbody>
          {options.map((option, index) => (
            <tr key={option.id} className={clsx('align-top', option.id === chosenId && 'bg-accent/5')}>
              <Td className="min-w-64">
                <label className="flex gap-2 has-enabled:cursor-pointer">
                  <input
                    type="radio"
                    name="option"
                    className="mt-0.75 size-3.5 shrink-0 accent-accent"
                    checked={option.id === chosenId}
                    disabled={!onChoose}
                    onChange={() => onChoose?.(option.id)}
                  />
                  <span className="text-muted tabular-nums">{index + 1}</span>
                  <span className="min-w-0 space-y-1">
                    <span className="block wrap-anywhere">{option.name}</span>
                    <OptionBadges option={option} />
                  </span>
                </label>
              </Td>
              <Td>
                <Cost option={option} currency={currency} />
              </Td>
              <Td>
                <Loss option={option} />
              </Td>
              {scenarios.map((scenario) => (
                <Td key={scenario}>
                  <Outlook outlook={option.scenarios[scenario]} />
                </Td>
              ))}
              {hasStakes && (
                <Td className="tabular-nums">
                  {option.expectedYearlyLoss === null
                    ? 'Everything at stake'
                    : formatMoney(option.expectedYearlyLoss, currency)}
                </Td>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
