import Link from 'next/link';
import type { ReactNode } from 'react';
import { ClusterState } from '@/components/clusters/cluster-state';
import { counted } from '@/components/format/quantity';
import { formatAgo } from '@/components/format/time';
import { ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import type { ClusterHealth } from '@/server/fleet/views';
import type { Instant } from '@/server/model/vocabulary';

export function EvidenceWarnings({ clusters }: { clusters: ClusterHealth[] }): ReactNode {
  const silent = clusters.filter((cluster) => cluster.state === 'silent');
  if (silent.length > 0) {
    return (
      <Notice tone="bad" action={<ButtonLink href="/clusters">Check clusters</ButtonLink>}>
        <strong className="font-semibold">
          No word from {silent.map((cluster) => cluster.name).join(', ')}.
        </strong>{' '}
        Either the agent is down or the cluster is. The last facts are kept, but nothing there counts as
        within target.
      </Notice>
    );
  }
  return (
    clusters.every((cluster) => cluster.state === 'waiting') && (
      <Notice tone="accent" action={<ButtonLink href="/clusters">Run the agent</ButtonLink>}>
        No agent has reported yet. This page fills in by itself once one does.
      </Notice>
    )
  );
}

export function ClustersCard({ clusters, now }: { clusters: ClusterHealth[]; now: Instant }): ReactNode {
  return (
    <Card
      title="Clusters"
      flush
      actions={
        <Link href="/clusters" className="link text-xs">
          Details
        </Link>
      }
    >
      <ul className="divide-y">
        {clusters.map((cluster) => {
          const contacts = cluster.reporters.flatMap((reporter) => reporter.lastContactAt ?? []);
          return (
            <li key={cluster.id} className="flex items-center justify-between gap-3 px-4 py-2">
              <div className="min-w-0">
                <p className="truncate font-medium">{cluster.name}</p>
                <p className="text-xs text-muted tabular-nums">
                  {counted(cluster.workloads, 'workload')}
                  {contacts.length > 0 && ` · heard ${formatAgo(Math.max(...contacts), now)}`}
                </p>
              </div>
              <ClusterState state={cluster.state} />
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
