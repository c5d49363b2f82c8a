import { useQuery } from '@tanstack/react-query';
import dynamic from 'next/dynamic';
import { parseAsString, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { ChartData } from '@/components/charts/chart-data';
import { Legend } from '@/components/charts/legend';
import { Card } from '@/components/ui/card';
import { Select } from '@/components/ui/field';
import { Skeleton } from '@/components/ui/skeleton';
import type { Scaling } from '@/server/benchmarks/views';
import { METRICS } from '../wording';
import { seriesLook } from './series-look';

const ScalingPlot = dynamic(() => import('./scaling-plot'), {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

const TITLE = 'Throughput against number of workloads';

const keyOf = ({ tool, metric }: Scaling): string => `${tool}-${metric}`;
const nameOf = ({ tool, metric }: Scaling): string => `${METRICS[metric].label}, by ${tool}`;

export function ScalingCard(): ReactNode {
  const query = useQuery(useTRPC().benchmarks.scaling.queryOptions());
  const [chosen, choose] = useQueryState('scaling', parseAsString);
  return (
    <Loaded query={query} what="the sweep of workloads">
      {(sweeps) => {
        const scaling =
          sweeps.find((sweep) => keyOf(sweep) === chosen) ??
          sweeps.find(({ crossovers }) => crossovers.length > 0) ??
          sweeps[0];
        if (!scaling) return null;
        return (
          <Card
            title={TITLE}
            description={`${nameOf(scaling)}: the total of all workloads, for each storage class.`}
            actions={
              sweeps.length > 1 && (
                <Select
                  aria-label="Figure to draw"
                  value={keyOf(scaling)}
                  onChange={(event) => void choose(event.target.value)}
                >
                  {sweeps.map((sweep) => (
                    <option key={keyOf(sweep)} value={keyOf(sweep)}>
                      {nameOf(sweep)}
                    </option>
                  ))}
                </Select>
              )
            }
          >
            <Sweep {...scaling} />
          </Card>
        );
      }}
    </Loaded>
  );
}

function Sweep(scaling: Scaling): ReactNode {
  const { metric, series, crossovers } = scaling;
  return (
    <div className="space-y-2">
      {crossovers.map(({ leader, overtaken, workloads }, index) => (
        <p key={index}>
          <strong className="font-medium">{leader}</strong> overtakes{' '}
          <strong className="font-medium">{overtaken}</strong> at about {Number(workloads.toFixed(1))}{' '}
          workloads.
        </p>
      ))}
      <div className="h-64">
        <ScalingPlot label={TITLE} {...scaling} />
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-4">
        <Legend
          items={[
            ...series.map(({ name }, index) => ({
              label: name,
              swatch: `w-4 border-t-2 ${seriesLook(index).swatch}`,
            })),
            ...(crossovers.length > 0
              ? [{ label: 'Crossover', swatch: 'size-3 rounded-full border-2 border-warn' }]
              : []),
          ]}
        />
        <ChartData
          label="Throughput"
          items={series.flatMap(({ name, points }) => points.map((point) => ({ name, ...point })))}
          columns={{
            'Storage class': ({ name }) => name,
            Workloads: ({ workloads }) => String(workloads),
            [METRICS[metric].label]: ({ value }) => METRICS[metric].format(value),
            Runs: ({ runs }) => String(runs),
          }}
        />
      </div>
    </div>
  );
}
