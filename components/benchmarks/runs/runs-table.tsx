import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatClock, formatDay, formatMoment, zoneName } from '@/components/format/time';
import { Checkbox } from '@/components/ui/field';
import { HeadRow, Table, Td } from '@/components/ui/table';
import type { RunRow } from '@/server/benchmarks/views';
import { describeContext, describeThroughput, formatMetric, nameOfRun } from '../wording';
import { RunMarks } from './run-marks';

interface RunsTableProps {
  runs: RunRow[];
  /** Leading columns of checkboxes. */
  choices?: { heading: string; chosen: string[]; onToggle: (id: string) => void }[];
}

export function RunsTable({ runs, choices = [] }: RunsTableProps): ReactNode {
  return (
    <Table label="Runs">
      <HeadRow
        columns={['Run', ...choices.map(({ heading }) => heading), 'Throughput', 'Latency', 'Set-up', 'When']}
      />
      <tbody>
        {runs.map((run) => (
          <tr key={run.id} className="has-checked:bg-accent/5">
            <Td className="max-w-44 min-w-44 sm:max-w-64">
              <div className="flex flex-wrap items-center gap-x-2">
                <Link href={`/benchmarks/${run.id}`} className="truncate font-medium hover:underline">
                  {nameOfRun(run)}
                </Link>
                <RunMarks run={run} />
              </div>
              <p className="truncate text-xs text-muted">
                {[run.tool, run.round !== null && `round ${run.round}`, run.workload?.name, run.experiment]
                  .filter(Boolean)
                  .join(' · ')}
              </p>
            </Td>
            {choices.map(({ heading, chosen, onToggle }) => (
              <Td key={heading} className="w-0">
                <label className="-m-2 grid place-items-center p-2">
                  <Checkbox
                    aria-label={`${heading}: ${nameOfRun(run)}`}
                    checked={chosen.includes(run.id)}
                    disabled={run.incomplete !== null}
                    onChange={() => onToggle(run.id)}
                  />
                </label>
              </Td>
            ))}
            <Td className="text-xs tabular-nums">{describeThroughput(run.metrics)}</Td>
            <Td className="text-xs tabular-nums">{formatMetric(run.metrics, 'latencyAvgMs')}</Td>
            <Td className="max-w-72 min-w-44 text-xs text-muted">{describeContext(run.context) || '–'}</Td>
            <Td title={formatMoment(run.ranAt)} className="text-xs whitespace-nowrap text-muted tabular-nums">
              {formatDay(run.ranAt)}, {formatClock(run.ranAt)} {zoneName(run.ranAt)}
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
