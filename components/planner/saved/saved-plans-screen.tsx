'use client';

import { useQuery } from '@tanstack/react-query';
import { Bookmark } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { formatMoment } from '@/components/format/time';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { HeadRow, Table, Td } from '@/components/ui/table';
import type { SavedPlanRow } from '@/server/plans/views';
import { Cost } from '../answer/option-marks';

export function SavedPlansScreen(): ReactNode {
  const query = useQuery(useTRPC().plans.list.queryOptions());
  return (
    <>
      <PageHeader title="Saved plans" description="Each as it was when saved, at the prices of that day." />
      <Loaded query={query} what="the saved plans">
        {(plans) => (
          <div className="rounded-lg border bg-surface">
            {plans.length > 0 ? (
              <PlansTable plans={plans} />
            ) : (
              <EmptyState
                icon={Bookmark}
                title="No saved plans yet"
                action={
                  <ButtonLink href="/planner" variant="primary">
                    Make a plan
                  </ButtonLink>
                }
              >
                Save a plan to share it, and to see its prediction beside what is measured once you make the
                change.
              </EmptyState>
            )}
          </div>
        )}
      </Loaded>
    </>
  );
}

function PlansTable({ plans }: { plans: SavedPlanRow[] }): ReactNode {
  return (
    <Table label="Saved plans">
      <HeadRow columns={['Plan', 'Chosen option', 'A month', 'Saved']} />
      <tbody>
        {plans.map((plan) => (
          <tr key={plan.id} className="align-top">
            <Td className="min-w-44 wrap-anywhere">
              <Link href={`/planner/saved/${plan.id}`} className="link mr-1.5 font-medium">
                {plan.name}
              </Link>
              {plan.shared && <Badge tone="accent">Shared</Badge>}
              <p className="text-xs text-muted">
                {plan.workload
                  ? `${plan.workload.name} (${plan.workload.cluster} / ${plan.workload.namespace})`
                  : 'No monitored workload'}
              </p>
            </Td>
            <Td className="min-w-64 wrap-anywhere">{plan.optionName}</Td>
            <Td>
              <Cost option={plan} currency={plan.currency} />
            </Td>
            <Td className="whitespace-nowrap">
              {formatMoment(plan.savedAt)}
              <p className="text-xs text-muted">{plan.author}</p>
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
