import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { counted } from '@/components/format/quantity';
import { Card } from '@/components/ui/card';
import { RunsTable } from './runs-table';

export function WorkloadRunsCard({ workloadId }: { workloadId: string }): ReactNode {
  const query = useQuery(
    useTRPC().benchmarks.list.queryOptions({ workloadId, limit: 3 }, { refetchInterval: 30_000 }),
  );
  const runsPage = `/benchmarks?view=runs&workload=${workloadId}`;
  return (
    <Loaded query={query} what="benchmarks" height="h-24">
      {({ items, total }) => (
        <Card
          title="Benchmarks"
          flush={total > 0}
          actions={
            <Link href={total > 0 ? runsPage : `${runsPage}&open=import`} className="link text-xs">
              {total > 0 ? `See ${counted(total, 'run')}` : 'Import a run'}
            </Link>
          }
        >
          {total > 0 ? (
            <RunsTable runs={items} />
          ) : (
            <p className="text-muted">No run measures what protection costs this workload.</p>
          )}
        </Card>
      )}
    </Loaded>
  );
}
