import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Badge, TONE_TEXT } from '@/components/ui/badge';
import type { Status } from '@/server/model/vocabulary';
import { STATUS_LOOK } from './wording';

export function StatusBadge({ status }: { status: Status }): ReactNode {
  const { label, tone, icon } = STATUS_LOOK[status];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

/** Decorative: the caller puts the word beside it. */
export function StatusIcon({
  status,
  className = 'size-3.5',
}: {
  status: Status;
  className?: string;
}): ReactNode {
  const { tone, icon: Icon } = STATUS_LOOK[status];
  return <Icon className={clsx('shrink-0', TONE_TEXT[tone], className)} />;
}
