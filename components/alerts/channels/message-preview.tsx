import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { UNPOLLED } from '@/components/api/unpolled';
import { formatMoment } from '@/components/format/time';

export function MessagePreview(): ReactNode {
  const query = useQuery(useTRPC().channels.preview.queryOptions(undefined, UNPOLLED));
  return (
    <figure>
      <figcaption className="mb-1 text-xs font-medium">Preview: what a test message says</figcaption>
      <Loaded query={query} what="the preview" height="h-36">
        {(message) => (
          <div className="space-y-1 rounded-md border border-l-4 bg-canvas px-3 py-2.5">
            <p>
              <strong className="font-semibold">Test:</strong> {message.title}
            </p>
            {message.workloads.map((workload) => (
              <p key={workload.id}>
                • {workload.cluster}/{workload.namespace}/{workload.name} ({workload.scenario}:{' '}
                {workload.figure})
              </p>
            ))}
            <p>{message.cause}</p>
            <p>
              <strong className="font-semibold">Fix:</strong> {message.fix}
            </p>
            <p className="text-xs text-muted">Since {formatMoment(message.since)} · Open in Highwater</p>
          </div>
        )}
      </Loaded>
    </figure>
  );
}
