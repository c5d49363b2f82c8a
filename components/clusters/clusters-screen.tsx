'use client';

import { useQuery } from '@tanstack/react-query';
import { Plus, Server } from 'lucide-react';
import { parseAsBoolean, useQueryState } from 'nuqs';
import { useState, type ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { useSession } from '@/components/shell/session';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import type { ClusterHealth } from '@/server/fleet/views';
import type { Instant } from '@/server/model/vocabulary';
import type { AgentAccess } from './agent-commands';
import { AgentInstructions } from './agent-instructions';
import { ClusterCard } from './cluster-card';
import { ConnectDialog } from './connect-dialog';

function lastContact(cluster: ClusterHealth | undefined): Instant {
  return Math.max(0, ...(cluster?.reporters.map((reporter) => reporter.lastContactAt ?? 0) ?? []));
}

export function ClustersScreen(): ReactNode {
  const { organisation } = useSession();
  const [connecting, setConnecting] = useQueryState('connect', parseAsBoolean.withDefault(false));
  const [issued, setIssued] = useState<{ access: AgentAccess; contactBefore: Instant }>();
  const query = useQuery(
    useTRPC().clusters.list.queryOptions(undefined, issued && { refetchInterval: 1500 }),
  );
  const clusterOf = (id: string | undefined): ClusterHealth | undefined =>
    query.data?.find((cluster) => cluster.id === id);
  const awaited = clusterOf(issued?.access.id);

  function showCommands(access: AgentAccess): void {
    void setConnecting(false);
    setIssued({ access, contactBefore: lastContact(clusterOf(access.id)) });
  }

  const connect = !organisation.sample && (
    <Button variant="primary" onClick={() => void setConnecting(true)}>
      <Plus />
      Connect a cluster
    </Button>
  );
  return (
    <>
      <PageHeader
        title="Clusters"
        description="Is the evidence sound? Every figure rests on what these agents report."
        actions={query.data?.length !== 0 && connect}
      />
      <Loaded query={query} what="clusters">
        {(clusters) =>
          clusters.length === 0 ? (
            <div className="rounded-lg border bg-surface">
              <EmptyState icon={Server} title="No clusters yet" action={connect}>
                The agent runs from your laptop with your kubeconfig. Nothing is installed in the cluster.
              </EmptyState>
            </div>
          ) : (
            clusters.map((cluster) => (
              <ClusterCard
                key={cluster.id}
                cluster={cluster}
                now={query.dataUpdatedAt}
                onIssued={showCommands}
              />
            ))
          )
        }
      </Loaded>
      {connecting && !organisation.sample && (
        <ConnectDialog onCreated={showCommands} onClose={() => void setConnecting(false)} />
      )}
      {issued && (
        <AgentInstructions
          access={issued.access}
          heard={lastContact(awaited) > issued.contactBefore ? awaited : undefined}
          onClose={() => setIssued(undefined)}
        />
      )}
    </>
  );
}
