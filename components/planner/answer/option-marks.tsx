import type { ReactNode } from 'react';
import { StatusIcon } from '@/components/status/status-badge';
import { STATUS_LOOK } from '@/components/status/wording';
import { Badge } from '@/components/ui/badge';
import type { Option, ScenarioOutlook } from '@/server/planner/plan-types';
import { formatLoss } from '@/server/planner/throughput';
import { describeCost, describeFigure, LOSS_BASIS, PICK_LABELS } from '../wording';

export function MeetsBadge({ meets, brief }: { meets: boolean; brief?: boolean }): ReactNode {
  const { tone, icon } = STATUS_LOOK[meets ? 'met' : 'breached'];
  return (
    <Badge tone={tone} icon={icon}>
      {meets ? 'Meets' : 'Misses'}
      {!brief && (meets ? ' the targets' : ' a target')}
    </Badge>
  );
}

export function OptionBadges({ option }: { option: Option }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1 empty:hidden">
      {option.basis === 'today' && <Badge>Today</Badge>}
      {option.picks.map((pick) => (
        <Badge key={pick} tone="accent">
          {PICK_LABELS[pick]}
        </Badge>
      ))}
      {!option.meetsTargets && <MeetsBadge meets={false} />}
    </span>
  );
}

export function Cost({
  option,
  currency,
}: {
  option: Pick<Option, 'monthlyCost' | 'missingPrices'>;
  currency: string;
}): ReactNode {
  return (
    <>
      <span className="font-medium whitespace-nowrap tabular-nums">{describeCost(option, currency)}</span>
      {option.missingPrices.length > 0 && <span className="block text-xs text-warn">price missing</span>}
    </>
  );
}

export function Loss({ option: { throughputLoss } }: { option: Option }): ReactNode {
  return (
    <span title={throughputLoss.note}>
      <span className="whitespace-nowrap tabular-nums">{formatLoss(throughputLoss)}</span>
      <span className="block text-xs text-muted">{LOSS_BASIS[throughputLoss.basis]}</span>
    </span>
  );
}

/** The RPO, with the RTO below it. */
export function Outlook({
  outlook: { meets, rpoSeconds, rtoSeconds, explanation },
}: {
  outlook: ScenarioOutlook;
}): ReactNode {
  return (
    <span title={explanation} className="flex gap-1.5 whitespace-nowrap tabular-nums">
      <StatusIcon
        status={meets === null ? 'no-target' : meets ? 'met' : 'breached'}
        className="mt-0.75 size-3.5"
      />
      <span>
        <span className="sr-only">{meets === null ? 'No target' : meets ? 'Meets' : 'Misses'}: RPO </span>
        {describeFigure(rpoSeconds)}
        {rtoSeconds !== null && (
          <span className="block text-xs text-muted">RTO {describeFigure(rtoSeconds)}</span>
        )}
      </span>
    </span>
  );
}
