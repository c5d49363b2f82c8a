import { Fragment, type ReactNode } from 'react';
import { counted } from '@/components/format/quantity';
import { SCENARIO_WORDING } from '@/components/status/wording';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import { HeadRow, Table, Td } from '@/components/ui/table';
import { SCENARIOS } from '@/server/model/vocabulary';
import type { Option, Plan } from '@/server/planner/plan-types';
import { formatMoney } from '@/server/planner/price-book';
import { formatLoss } from '@/server/planner/throughput';
import { describeCost, LOSS_BASIS, pricesNote } from '../wording';
import { Outlook } from './option-marks';

export function OptionCard({ option, plan }: { option: Option; plan: Plan }): ReactNode {
  const { throughputLoss, burden, costs } = option;
  const facts = {
    'Throughput lost': `${formatLoss(throughputLoss)}, ${LOSS_BASIS[throughputLoss.basis]}. ${throughputLoss.note}`,
    'To run': burden.parts.join('; '),
    'To know': burden.skills.join(', '),
    'Tied to': burden.lockIn.join(', '),
    'To get there': option.basis === 'today' ? '' : counted(option.changes, 'change'),
  };
  return (
    <Card title="The chosen option" description={option.name}>
      <div className="mb-3 grid gap-x-8 gap-y-4 md:grid-cols-2">
        <div className="min-w-0">
          <dl className="divide-y *:flex *:justify-between *:gap-4 *:py-1 [&_dd]:shrink-0 [&_dd]:tabular-nums [&_dt]:min-w-0">
            {costs.map(({ item, monthly }, index) => (
              <div key={index}>
                <dt>{item}</dt>
                <dd>
                  {monthly === null ? (
                    <span className="text-warn">Price missing</span>
                  ) : (
                    formatMoney(monthly, plan.currency)
                  )}
                </dd>
              </div>
            ))}
            <div className="font-semibold">
              <dt>A month</dt>
              <dd>{describeCost(option, plan.currency)}</dd>
            </div>
          </dl>
          <p className="text-xs text-muted">In {pricesNote(plan)}.</p>
        </div>
        <dl className="grid min-w-0 grid-cols-[auto_minmax(0,1fr)] content-start gap-x-4 gap-y-1.5 pt-1">
          {Object.entries(facts).map(
            ([label, text]) =>
              text && (
                <Fragment key={label}>
                  <dt className="text-muted">{label}</dt>
                  <dd>{text}</dd>
                </Fragment>
              ),
          )}
        </dl>
      </div>
      <Disclosure summary="Every scenario, with its reason">
        <Table label="Every scenario" className="rounded-md border">
          <HeadRow columns={['Scenario', 'RPO', 'Why']} />
          <tbody>
            {SCENARIOS.map((scenario) => (
              <tr key={scenario} className="align-top">
                <Td>{SCENARIO_WORDING[scenario].label}</Td>
                <Td>
                  <Outlook outlook={option.scenarios[scenario]} />
                </Td>
                <Td className="min-w-64 text-muted">{option.scenarios[scenario].explanation}</Td>
              </tr>
            ))}
          </tbody>
        </Table>
      </Disclosure>
    </Card>
  );
}
