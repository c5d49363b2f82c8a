import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { HeadRow, Table, Td } from '@/components/ui/table';
import type { RunDetail } from '@/server/benchmarks/views';
import { formatMetric, METRICS, metricsIn } from '../wording';

export function JobsCard({ run: { jobs } }: { run: RunDetail }): ReactNode {
  if (jobs.length === 0) return null;
  const metrics = metricsIn(...jobs.map((job) => job.metrics));
  return (
    <Card title="Jobs" flush>
      <Table label="Jobs" className="max-h-96 whitespace-nowrap tabular-nums">
        <HeadRow columns={['Job', ...metrics.map((metric) => METRICS[metric].label)]} />
        <tbody>
          {jobs.map((job, index) => (
            <tr key={index}>
              <Td className="font-medium">{job.name}</Td>
              {metrics.map((metric) => (
                <Td key={metric}>{formatMetric(job.metrics, metric)}</Td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

export function StatementsCard({ run: { statements } }: { run: RunDetail }): ReactNode {
  if (statements.length === 0) return null;
  const slowest = statements.reduce((max, { latencyAvgMs }) => Math.max(max, latencyAvgMs), 0) || 1;
  return (
    <Card title="Statements" description="Waiting for a replica shows in the statement that commits." flush>
      <Table label="Statements" className="max-h-96">
        <HeadRow columns={['Mean latency', 'Statement']} />
        <tbody>
          {statements.map((row, index) => (
            <tr key={index}>
              <Td className="w-40 tabular-nums">
                {formatMetric(row, 'latencyAvgMs')}
                <div
                  className="h-1 rounded-full bg-accent/60"
                  style={{ width: `${(row.latencyAvgMs / slowest) * 100}%` }}
                />
              </Td>
              <Td className="font-mono text-xs wrap-anywhere">{row.statement}</Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

interface PairsCardProps {
  title: string;
  pairs: [name: string, value: string][];
  whenEmpty: string;
}

export function PairsCard({ title, pairs, whenEmpty }: PairsCardProps): ReactNode {
  return (
    <Card title={title} flush={pairs.length > 0}>
      {pairs.length === 0 ? (
        <p className="text-muted">{whenEmpty}</p>
      ) : (
        <dl className="divide-y">
          {pairs.map(([name, value]) => (
            <div key={name} className="grid grid-cols-2 gap-4 px-4 py-1.5">
              <dt className="text-muted">{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
    </Card>
  );
}
