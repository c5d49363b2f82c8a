import { keepPreviousData, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { UNPOLLED } from '@/components/api/unpolled';
import { keepUnitsTogether } from '@/components/format/duration-text';
import { Card } from '@/components/ui/card';
import { useDebounced } from '@/components/ui/use-debounced';
import type { Insights } from '@/server/planner/plan-types';
import type { TypedRequest } from '../inputs/typed-request';
import type { Answer } from '../use-planner';
import { IntervalCard } from './interval-card';
import { SideBySideCard } from './side-by-side-card';

export function InsightCards({ answer: { request, plan } }: { answer: Answer }): ReactNode {
  const asked = JSON.stringify(request);
  const settled = useDebounced(asked);
  const query = useQuery(
    useTRPC().plans.insights.queryOptions(JSON.parse(settled) as TypedRequest, {
      ...UNPOLLED,
      placeholderData: keepPreviousData,
    }),
  );
  const behind = query.isPlaceholderData || asked !== settled;
  return (
    <Loaded query={query} what="the comparison" height="h-96">
      {(insights) => (
        <div aria-busy={behind} className={clsx('space-y-4', behind && 'outdated')}>
          <SideBySideCard sides={insights.sideBySide} plan={plan} />
          <IntervalCard insights={insights} plan={plan} workloadId={request.workloadId} />
          <FlipsCard {...insights} />
        </div>
      )}
    </Loaded>
  );
}

function FlipsCard({ flips, lastStep }: Insights): ReactNode {
  return (
    <Card title="What would change the answer">
      {lastStep && <p className="mb-2 font-medium">{keepUnitsTogether(lastStep.sentence)}</p>}
      {flips.length === 0 ? (
        <p className="text-muted">No single change of a target, round trip or size was found to change it.</p>
      ) : (
        <ul className="list-disc space-y-1 pl-4">
          {flips.map(({ sentence }) => (
            <li key={sentence}>{keepUnitsTogether(sentence)}</li>
          ))}
        </ul>
      )}
    </Card>
  );
}
