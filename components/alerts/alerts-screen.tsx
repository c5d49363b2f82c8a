'use client';

import { useQuery } from '@tanstack/react-query';
import { Bell, History } from 'lucide-react';
import { parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs';
import type { ReactNode } from 'react';
import { Freshness } from '@/components/api/freshness';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { Segmented } from '@/components/ui/segmented';
import { AlertRows } from './alert-rows';
import { ChannelNotices } from './channels/channel-notices';

const STATES = [
  { value: 'open', label: 'Open' },
  { value: 'past', label: 'Past' },
] as const;
const VIEW = { state: parseAsStringLiteral(['open', 'past']).withDefault('open'), cursor: parseAsString };

export function AlertsScreen(): ReactNode {
  const [{ state, cursor }, setView] = useQueryStates(VIEW);
  const query = useQuery(useTRPC().alerts.list.queryOptions({ state, cursor: cursor ?? undefined }));
  return (
    <>
      <PageHeader
        title="Alerts"
        description="What fired, and did anyone hear?"
        actions={<Freshness at={query.data?.at} />}
      />
      <ChannelNotices />
      <Card
        flush
        title={state === 'open' ? 'Open alerts' : 'Past alerts'}
        description="Newest first."
        actions={
          <Segmented
            label="Which alerts"
            value={state}
            options={STATES}
            onChange={(next) => void setView({ state: next, cursor: null })}
          />
        }
      >
        <div className={query.data ? undefined : 'p-4'}>
          <Loaded query={query} what="alerts">
            {(page) =>
              page.items.length === 0 && cursor === null ? (
                <NoAlerts state={state} />
              ) : (
                <>
                  <AlertRows page={page} />
                  <Pager
                    noun="alert"
                    page={page}
                    busy={false}
                    cursor={cursor}
                    onTurn={(next) => void setView({ cursor: next })}
                  />
                </>
              )
            }
          </Loaded>
        </div>
      </Card>
    </>
  );
}

function NoAlerts({ state }: { state: 'open' | 'past' }): ReactNode {
  return state === 'open' ? (
    <EmptyState
      icon={Bell}
      title="No open alerts"
      action={<ButtonLink href="/workloads">Check the targets</ButtonLink>}
    >
      One opens when a workload misses its target or is about to, or an agent goes silent. A workload with no
      target can’t miss it.
    </EmptyState>
  ) : (
    <EmptyState icon={History} title="No past alerts">
      An alert moves here by itself once its cause has gone.
    </EmptyState>
  );
}
