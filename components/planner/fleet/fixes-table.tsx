import Link from 'next/link';
import { parseAsInteger, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { keepUnitsTogether } from '@/components/format/duration-text';
import { StatusBadge } from '@/components/status/status-badge';
import { SCENARIO_WORDING } from '@/components/status/wording';
import { Pager } from '@/components/ui/pager';
import { HeadRow, Table, Td } from '@/components/ui/table';
import { formatMoney } from '@/server/planner/price-book';
import type { FleetFix, FleetPlan } from '@/server/plans/views';
import { Cost } from '../answer/option-marks';

const PAGE_SIZE = 50;
const KINDS: Record<FleetFix['kind'], string> = { repair: 'Repair', change: 'Change', none: 'No fix' };

export function FixesTable({ fixes, currency }: Pick<FleetPlan, 'fixes' | 'currency'>): ReactNode {
  const [wanted, setFrom] = useQueryState('from', parseAsInteger.withDefault(0));
  const from = fixes[wanted] ? wanted : 0;
  const items = fixes.slice(from, from + PAGE_SIZE);
  return (
    <>
      <Table label="Fixes">
        <HeadRow
          columns={['Workload', 'Misses', 'Cheapest fix', 'Risk removed', 'Extra a month', 'Running total']}
        />
        <tbody>
          {items.map((fix) => (
            <FixRow key={fix.workload.id} fix={fix} currency={currency} />
          ))}
        </tbody>
      </Table>
      <p className="border-t px-4 py-2 text-xs text-muted">
        Risk is the failures expected in a year that would miss a target, each weighted by how badly.
      </p>
      <Pager
        noun="workload"
        busy={false}
        cursor={from > 0 ? String(from) : null}
        page={{
          items,
          total: fixes.length,
          nextCursor: from + PAGE_SIZE < fixes.length ? String(from + PAGE_SIZE) : null,
        }}
        onTurn={(cursor) => void setFrom(Number(cursor), { history: 'push' })}
      />
    </>
  );
}

function FixRow({ fix, currency }: { fix: FleetFix; currency: string }): ReactNode {
  const { workload, optionId, extraMonthlyCost, missingPrices } = fix;
  return (
    <tr className="align-top">
      <Td className="min-w-44 wrap-anywhere">
        <Link
          prefetch={false}
          href={`/planner?${new URLSearchParams({ workload: workload.id, ...(optionId && { option: optionId }) })}`}
          className="link font-medium"
        >
          {workload.name}
        </Link>
        <p className="text-xs text-muted">
          {workload.cluster} / {workload.namespace}
        </p>
      </Td>
      <Td className="min-w-36">
        <StatusBadge status={workload.status} />
        <p className="text-xs text-muted">
          {fix.missed.map((scenario) => SCENARIO_WORDING[scenario].label).join(', ')}
        </p>
      </Td>
      <Td className="min-w-72 wrap-anywhere">
        <strong className="font-medium">{KINDS[fix.kind]}:</strong> {keepUnitsTogether(fix.fix)}
      </Td>
      <Td className="tabular-nums">
        {fix.riskRemoved.toLocaleString('en', { maximumSignificantDigits: 2 })}
      </Td>
      <Td>
        {extraMonthlyCost === null ? (
          'No fix'
        ) : (
          <Cost option={{ monthlyCost: extraMonthlyCost, missingPrices }} currency={currency} />
        )}
      </Td>
      <Td className="whitespace-nowrap tabular-nums">
        {fix.totalIsPartial && 'over '}
        {formatMoney(fix.runningTotal, currency)}
      </Td>
    </tr>
  );
}
