import { useMutation } from '@tanstack/react-query';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { describeError, useTRPC } from '@/components/api/trpc';
import { counted } from '@/components/format/quantity';
import { useSession } from '@/components/shell/session';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import type { ClusterHealth } from '@/server/fleet/views';
import type { Instant } from '@/server/model/vocabulary';
import type { AgentAccess } from './agent-commands';
import { ClusterState } from './cluster-state';
import { ReporterDetails } from './reporter-details';

interface ClusterCardProps {
  cluster: ClusterHealth;
  now: Instant;
  onIssued: (access: AgentAccess) => void;
}

export function ClusterCard({ cluster, now, onIssued }: ClusterCardProps): ReactNode {
  const { id, name, state, workloads, reporters } = cluster;
  const { organisation } = useSession();
  const [confirming, setConfirming] = useState(false);
  const issue = useMutation(
    useTRPC().clusters.issueToken.mutationOptions({
      onSuccess: (access) => {
        setConfirming(false);
        onIssued(access);
      },
    }),
  );
  return (
    <Card
      title={
        <>
          <span className="mr-1.5">{name}</span> <ClusterState state={state} />
        </>
      }
      flush
      actions={
        <>
          {workloads > 0 && (
            <Link
              href={`/workloads?${new URLSearchParams({ cluster: name })}`}
              className="link text-xs not-last:mr-2"
            >
              {counted(workloads, 'workload')}
            </Link>
          )}
          {!organisation.sample && <Button onClick={() => setConfirming(true)}>New token</Button>}
        </>
      }
    >
      {reporters.length === 0 ? (
        <p className="px-4 py-3 text-muted">
          No agent has reported yet. If you no longer have its command, a new token comes with one.
        </p>
      ) : (
        <ul className="divide-y">
          {reporters.map((reporter) => (
            <ReporterDetails key={reporter.name} reporter={reporter} now={now} />
          ))}
        </ul>
      )}
      {confirming && (
        <ConfirmDialog
          title={`Issue a new token for ${name}?`}
          description="The old token stops working, so a running agent needs the new one."
          confirmLabel="Issue token"
          busy={issue.isPending}
          error={issue.error ? describeError(issue.error) : undefined}
          onConfirm={() => issue.mutate({ id })}
          onClose={() => setConfirming(false)}
        />
      )}
    </Card>
  );
}
