import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { Card } from '@/components/ui/card';
import type { Tool } from '@/server/benchmarks/measurement';
import type { Reference } from '@/server/benchmarks/views';
import { formatChange } from './wording';

export function BesideReferences({ tool, children }: { tool?: Tool; children: ReactNode }): ReactNode {
  return (
    <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,1fr)_22rem]">
      <div className="min-w-0 space-y-4">{children}</div>
      <References tool={tool} />
    </div>
  );
}

/** Those made with `tool`, if there are any, or else all. */
function References({ tool }: { tool?: Tool }): ReactNode {
  const query = useQuery(useTRPC().benchmarks.references.queryOptions(undefined, { refetchInterval: false }));
  return (
    <Loaded query={query} what="published figures">
      {(references) => {
        const alike = references.filter(({ tools }) => tool && tools.includes(tool));
        return (
          <Card title="Published figures" description="Measured by others, on their hardware." flush>
            <div className="divide-y">
              {(alike.length > 0 ? alike : references).map((reference) => (
                <Published key={reference.id} {...reference} />
              ))}
            </div>
          </Card>
        );
      }}
    </Loaded>
  );
}

function Published({ title, source, setUp, rows, caveat }: Reference): ReactNode {
  return (
    <article className="space-y-2 px-4 py-3 text-xs">
      <div>
        <h3 className="text-sm font-medium">{title}</h3>
        <p className="text-muted">{setUp}</p>
      </div>
      <dl className="divide-y border-y">
        {rows.map(({ label, figure, change }) => (
          <div key={label} className="flex justify-between gap-3 py-1">
            <dt>{label}</dt>
            <dd className="text-right tabular-nums">
              {figure}
              {change !== undefined && <strong className="ml-2 font-semibold">{formatChange(change)}</strong>}
            </dd>
          </div>
        ))}
      </dl>
      <p className="text-muted">{caveat}</p>
      <p className="text-muted">
        {source.publisher},{' '}
        <cite className="not-italic">
          {source.url ? (
            <a href={source.url} target="_blank" rel="noreferrer" className="link">
              {source.title}
            </a>
          ) : (
            `“${source.title}”`
          )}
        </cite>
      </p>
    </article>
  );
}
