'use client';

import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { refusalStatus, useTRPC } from '@/components/api/trpc';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { Figure } from '@/components/ui/figure';
import { Notice } from '@/components/ui/notice';
import type { RunDetail } from '@/server/benchmarks/views';
import { ProgressCard } from '../charts/progress-card';
import {
  CONTEXT,
  CONTEXT_KEYS,
  describeRegression,
  formatMetric,
  METRICS,
  metricsIn,
  nameOfKey,
} from '../wording';
import { OutputCard } from './output-card';
import { RunHeader } from './run-header';
import { JobsCard, PairsCard, StatementsCard } from './run-tables';

export function RunScreen({ id }: { id: string }): ReactNode {
  const query = useQuery(useTRPC().benchmarks.get.queryOptions({ id }, { refetchInterval: false }));
  if ([400, 404].includes(refusalStatus(query.error) ?? 0)) {
    return (
      <EmptyState
        icon={SearchX}
        title="No such run"
        action={<ButtonLink href="/benchmarks">See all benchmarks</ButtonLink>}
      >
        It may have been deleted, or belong to another organisation.
      </EmptyState>
    );
  }
  return (
    <Loaded query={query} what="this run" height="h-96">
      {(run) => <Run run={run} />}
    </Loaded>
  );
}

function Run({ run }: { run: RunDetail }): ReactNode {
  const metrics = metricsIn(run.metrics);
  return (
    <>
      <RunHeader run={run} />
      {run.incomplete !== null && (
        <Notice tone="doubt">
          <strong className="font-semibold">Incomplete, so it enters no comparison.</strong> {run.incomplete}
        </Notice>
      )}
      {run.regressions.length > 0 && (
        <Notice tone="bad">
          <strong className="font-semibold">Regression.</strong>{' '}
          {run.regressions.map(describeRegression).join(' ')}
        </Notice>
      )}
      {metrics.length > 0 && (
        <Card title="Figures">
          <dl className="grid grid-cols-[repeat(auto-fill,minmax(9rem,1fr))] gap-4">
            {metrics.map((metric) => (
              <Figure key={metric} label={METRICS[metric].label}>
                {formatMetric(run.metrics, metric)}
              </Figure>
            ))}
          </dl>
        </Card>
      )}
      <ProgressCard run={run} />
      <JobsCard run={run} />
      <StatementsCard run={run} />
      <div className="grid gap-4 md:grid-cols-2">
        <PairsCard
          title="Set-up"
          pairs={CONTEXT_KEYS.filter((key) => run.context[key] !== undefined).map((key) => [
            CONTEXT[key].label,
            String(run.context[key]),
          ])}
          whenEmpty="Not described. Choose Edit and name its storage class, and later runs are checked against it."
        />
        <PairsCard
          title="Tool settings"
          pairs={Object.entries(run.settings).map(([key, value]) => [nameOfKey(key), value])}
          whenEmpty="The output names none."
        />
      </div>
      <OutputCard run={run} />
    </>
  );
}
