import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { Card } from '@/components/ui/card';
import { AlertRows } from './alert-rows';

/** Takes no room while there are none. */
export function WorkloadAlerts({ workloadId }: { workloadId: string }): ReactNode {
  const query = useQuery(useTRPC().alerts.list.queryOptions({ workloadId }));
  return (
    <Loaded query={query} what="its alerts" height="hidden">
      {(page) =>
        page.items.length > 0 && (
          <Card title="Open alerts" flush>
            <AlertRows page={page} />
          </Card>
        )
      }
    </Loaded>
  );
}
