import type { ReactNode } from 'react';
import { StatusBadge } from '@/components/status/status-badge';
import { describeRpo, describeSeconds, SCENARIO_WORDING, STATUS_LOOK } from '@/components/status/wording';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { HeadRow, Table, Td } from '@/components/ui/table';
import type { Outcome } from '@/server/plans/views';
import { describeFigure } from '../wording';

export function OutcomeCard({ outcome: { state, awaited, rows } }: { outcome: Outcome }): ReactNode {
  return (
    <Card flush={state === 'in-place'} title="Predicted, and now measured">
      {state === 'gone' && (
        <p className="text-muted">Its workload is no longer reported, so there is nothing to compare.</p>
      )}
      {state === 'waiting' && (
        <>
          <p className="text-muted">
            The change has not shown up yet. The comparison appears once an agent reports:
          </p>
          <ul className="list-disc pl-4">
            {awaited.map((block) => (
              <li key={block}>{block}</li>
            ))}
          </ul>
        </>
      )}
      {state === 'in-place' && (
        <Table label="Predicted, and now measured" className="whitespace-nowrap tabular-nums">
          <HeadRow
            columns={[
              'Scenario',
              'Prediction',
              'Worst RPO, predicted',
              'Worst RPO, as set up',
              'RPO now',
              'RTO, predicted',
              'RTO now',
              'Status',
            ]}
          />
          <tbody>
            {rows.map(({ scenario, predicted, measured, holds }) => {
              const { tone, icon } = STATUS_LOOK[holds === null ? 'unknown' : holds ? 'met' : 'breached'];
              return (
                <tr key={scenario}>
                  <Td>{SCENARIO_WORDING[scenario].label}</Td>
                  <Td className="min-w-40">
                    <Badge tone={tone} icon={icon}>
                      {holds === null ? 'No evidence' : holds ? 'Holds' : 'Does not hold'}
                    </Badge>
                  </Td>
                  <Td>{describeFigure(predicted.rpoSeconds)}</Td>
                  <Td>{describeSeconds(measured.designedRpoSeconds, 'Unknown')}</Td>
                  <Td>{describeRpo(measured)}</Td>
                  <Td>{describeFigure(predicted.rtoSeconds)}</Td>
                  <Td>{describeSeconds(measured.rtoSeconds, 'Unknown')}</Td>
                  <Td className="min-w-32">
                    <StatusBadge status={measured.status} />
                  </Td>
                </tr>
              );
            })}
          </tbody>
        </Table>
      )}
    </Card>
  );
}
