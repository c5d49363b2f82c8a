import { useQuery } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPCClient } from '@/components/api/trpc';
import { counted } from '@/components/format/quantity';
import { StatusBadge } from '@/components/status/status-badge';
import { STATUS_LOOK } from '@/components/status/wording';
import { Badge } from '@/components/ui/badge';
import { Skeleton } from '@/components/ui/skeleton';
import { useDebounced } from '@/components/ui/use-debounced';
import type { RuleView, TargetPreview as Preview } from '@/server/fleet/views';
import type { TierDefinition } from '@/server/model/target';
import { STATUSES } from '@/server/model/vocabulary';

type TargetChange =
  | { tier: { id: string; definition: TierDefinition } }
  | { rules: RuleView[] }
  | { assign: { ids: string[]; tierId: string | null } };

/** What would pass if `change` were saved. It never shows the answer for an earlier draft. */
export function TargetPreview({ change }: { change: TargetChange }): ReactNode {
  const client = useTRPCClient();
  const draft = JSON.stringify(change);
  const settled = useDebounced(draft) === draft;
  const query = useQuery({
    queryKey: ['target-preview', draft],
    queryFn: () => client.tiers.preview.mutate(change),
    enabled: settled,
    refetchInterval: false,
    gcTime: 0,
    meta: { live: false },
  });
  return (
    <section aria-label="Preview" className="rounded-lg border bg-canvas p-3">
      {settled ? (
        <Loaded query={query} what="the preview" height="h-12">
          {(preview) => <Outcome preview={preview} />}
        </Loaded>
      ) : (
        <Skeleton className="h-12" />
      )}
    </section>
  );
}

function Outcome({ preview: { total, judged, counts, examples } }: { preview: Preview }): ReactNode {
  if (total === 0) return <p className="text-muted">No workload would be affected.</p>;
  return (
    <div className="space-y-2">
      <p className="font-medium">
        On today’s facts, {judged < total && `the first ${judged.toLocaleString('en')} of `}
        {counted(total, 'workload')} would stand like this:
      </p>
      <div className="flex flex-wrap gap-1.5">
        {STATUSES.filter((status) => counts[status] > 0).map((status) => (
          <Badge key={status} tone={STATUS_LOOK[status].tone} icon={STATUS_LOOK[status].icon}>
            {counts[status]} {STATUS_LOOK[status].label.toLowerCase()}
          </Badge>
        ))}
      </div>
      <ul className="space-y-2">
        {examples.slice(0, 4).map((example) => (
          <li key={example.id} className="border-t pt-2">
            <div className="flex flex-wrap items-center gap-1.5">
              <span className="mr-auto min-w-0 font-medium">
                {example.name} <span className="text-xs font-normal text-muted">{example.namespace}</span>
              </span>
              <span className="flex items-center gap-1.5">
                <StatusBadge status={example.before} />
                <ArrowRight role="img" aria-label="becomes" className="size-3 text-muted" />
                <StatusBadge status={example.after} />
              </span>
            </div>
            <p className="mt-0.5 text-xs text-muted">{example.cause}</p>
          </li>
        ))}
      </ul>
    </div>
  );
}
