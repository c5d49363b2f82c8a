import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { keepUnitsTogether } from '@/components/format/duration-text';
import { counted } from '@/components/format/quantity';
import { Button, ButtonLink } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import type { AlertView } from '@/server/alerts/views';
import { describeFigure } from '../wording';

const SHOWN_AT_FIRST = 10;

export function AffectedCard({ alert: { count, workloads } }: { alert: AlertView }): ReactNode {
  const [expanded, setExpanded] = useState(false);
  const shown = expanded ? workloads : workloads.slice(0, SHOWN_AT_FIRST);
  return (
    <Card
      flush
      title={counted(count, 'workload')}
      description={shown.length < count && `The worst ${shown.length}.`}
    >
      <ul className="divide-y">
        {shown.map((workload) => {
          const { id, cluster, namespace, name, scenario } = workload;
          return (
            <li key={id} className="flex items-center gap-3 px-4 py-2">
              <div className="grid min-w-0 flex-1 grid-cols-1 items-center gap-x-4 sm:grid-cols-2">
                <div>
                  <Link
                    href={`/workloads/${id}${scenario ? `?scenario=${scenario}` : ''}`}
                    prefetch={false}
                    className="link font-medium"
                  >
                    {name}
                  </Link>
                  <p className="text-xs text-muted">{[cluster, namespace].filter(Boolean).join(' / ')}</p>
                </div>
                <p className="tabular-nums">{keepUnitsTogether(describeFigure(workload))}</p>
              </div>
              <ButtonLink href={`/planner?workload=${id}`} prefetch={false}>
                Plan a fix
              </ButtonLink>
            </li>
          );
        })}
      </ul>
      {shown.length < workloads.length && (
        <div className="border-t px-4 py-2">
          <Button onClick={() => setExpanded(true)}>Show {workloads.length - shown.length} more</Button>
        </div>
      )}
    </Card>
  );
}
