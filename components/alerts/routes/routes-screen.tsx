'use client';

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { PageHeader } from '@/components/ui/page-header';
import { NoChannels } from '../channels/no-channels';
import { RoutesEditor } from './routes-editor';

export function RoutesScreen(): ReactNode {
  const trpc = useTRPC();
  const channelsQuery = useQuery(trpc.channels.list.queryOptions());
  const routesQuery = useQuery(trpc.alerts.routes.queryOptions());
  return (
    <>
      <PageHeader title="Routes" description="Which channel hears of what." />
      <Loaded query={channelsQuery} what="channels">
        {(channels) =>
          channels.length === 0 ? (
            <NoChannels />
          ) : (
            <Loaded query={routesQuery} what="routes">
              {(routes) => <RoutesEditor channels={channels} routes={routes} />}
            </Loaded>
          )
        }
      </Loaded>
    </>
  );
}
