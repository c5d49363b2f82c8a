import { useQuery } from '@tanstack/react-query';
import Link from 'next/link';
import { parseAsInteger, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { counted } from '@/components/format/quantity';
import { formatMoment } from '@/components/format/time';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Notice } from '@/components/ui/notice';
import { compareLink } from './compare-link';
import { ComparisonView } from './comparison-view';

const AT_A_TIME = 5;

export function Experiments(): ReactNode {
  const query = useQuery(useTRPC().benchmarks.experiments.queryOptions());
  const [shown, setShown] = useQueryState('experiments', parseAsInteger.withDefault(AT_A_TIME));
  return (
    <Loaded query={query} what="comparisons">
      {(all) => {
        const experiments = all.filter(({ comparisons }) => comparisons.length > 0);
        if (experiments.length === 0)
          return (
            <Notice>
              To see what a set-up costs, mark runs below as baseline and variant, and compare them.
            </Notice>
          );
        return (
          <>
            {experiments.slice(0, shown).map(({ name, ranAt, comparisons }, index) => (
              <Card
                key={`${index} ${name}`}
                title={name}
                description={`${comparisons[0]?.tool} · ${formatMoment(ranAt)}`}
                flush
              >
                <div className="divide-y">
                  {comparisons.map((comparison) => (
                    <ComparisonView key={comparison.variant.runIds[0]} comparison={comparison} brief>
                      <Link
                        href={compareLink(
                          comparison.baseline.runIds,
                          [comparison.variant.runIds],
                          comparison.compared,
                        )}
                        className="link text-xs"
                      >
                        Every figure and run
                      </Link>
                    </ComparisonView>
                  ))}
                </div>
              </Card>
            ))}
            {experiments.length > shown && (
              <Button onClick={() => void setShown(shown + AT_A_TIME)}>
                Show {counted(Math.min(AT_A_TIME, experiments.length - shown), 'older experiment')}
              </Button>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
