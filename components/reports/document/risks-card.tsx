import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import type { ReportDocument } from '@/server/reports/document';
import { formatCost } from '@/server/reports/wording';
import { OutcomeBadge } from '../marks';

export function RisksCard({ risks }: Pick<ReportDocument, 'risks'>): ReactNode {
  return (
    <Card flush title="Largest risks, and what fixing them would cost">
      <ol>
        {risks.items.map((risk) => (
          <li
            key={risk.workloadId}
            className="grid gap-x-6 gap-y-1 border-b px-4 py-3 md:grid-cols-[1fr_1fr_9rem]"
          >
            <div className="min-w-0">
              <p className="mb-0.5 flex flex-wrap items-center gap-x-2">
                <span className="min-w-0 font-medium">{risk.workload}</span>
                <OutcomeBadge outcome={risk.outcome} />
                {risk.accepted && <Badge>Exception listed</Badge>}
              </p>
              <p>{risk.problem}</p>
            </div>
            <p className="min-w-0">
              <span className="block text-xs text-muted">Fix</span>
              {risk.fix}
            </p>
            <p className="tabular-nums md:text-right">
              <span className="block text-xs text-muted">Extra cost a month</span>
              {risk.extraMonthlyCost === null
                ? 'Not priced'
                : formatCost(risk.extraMonthlyCost, risks.currency)}
            </p>
          </li>
        ))}
      </ol>
      <p className="px-4 py-3">{risks.cost}</p>
    </Card>
  );
}
