import clsx from 'clsx';
import { Archive, Camera, Copy, Database, ScrollText, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '@/components/format/quantity';
import { formatMoment } from '@/components/format/time';
import { Popover } from '@/components/ui/popover';
import type { CopyFate } from '@/server/model/results';
import type { CopyKind } from '@/server/model/vocabulary';
import type { CopyGroup } from './copy-groups';
import { describePlace, isOutsideCluster } from './copy-wording';

const ICONS: Record<CopyKind, LucideIcon> = {
  primary: Database,
  replica: Copy,
  snapshot: Camera,
  backup: Archive,
  log: ScrollText,
};

export const FATE_LOOK: Record<CopyFate['fate'], { label: string; frame: string; text: string }> = {
  wins: { label: 'Recovers from this', frame: 'border-accent ring ring-accent', text: 'text-accent' },
  survives: { label: 'Survives', frame: 'border-edge', text: 'text-muted' },
  dies: { label: 'Lost', frame: 'border-bad/40', text: 'text-bad' },
  ignored: { label: 'Not counted', frame: 'border-dashed border-edge', text: 'text-muted' },
};

export function groupName({ copies }: CopyGroup): string {
  return copies.length > 1 ? counted(copies.length, copies[0].kind) : copies[0].label;
}

export function CopyChip({ group }: { group: CopyGroup }): ReactNode {
  const { copies, fate, reason } = group;
  const [copy] = copies;
  const Icon = ICONS[copy.kind];
  const look = FATE_LOOK[fate];
  const traits = [
    copies.length === 1 && copy.kind,
    copy.synchronous && 'synchronous',
    copy.storage.length > 0 && counted(copy.storage.length, 'storage replica'),
    isOutsideCluster(copy.place) && 'outside the cluster',
  ]
    .filter(Boolean)
    .join(', ');
  return (
    <Popover
      label={groupName(group)}
      trigger={
        <button
          type="button"
          className={clsx(
            'flex max-w-full min-w-0 flex-1 basis-36 gap-2 rounded-md border bg-surface px-2 py-1.5 text-left text-xs hover:bg-subtle',
            look.frame,
          )}
        >
          <Icon className={clsx('mt-px size-3.5 shrink-0', look.text)} />
          <span className="min-w-0">
            <span
              className={clsx(
                'block font-medium wrap-anywhere',
                fate === 'dies' && 'text-muted line-through decoration-bad',
              )}
            >
              {groupName(group)}
            </span>
            {traits && <span className="block text-2xs text-muted first-letter:uppercase">{traits}</span>}
            <span className={clsx('block text-2xs font-medium', look.text)}>{look.label}</span>
          </span>
        </button>
      }
    >
      <p className="font-semibold">
        {copies.length > 1 ? `Newest of ${copies.length}: ${copy.label}` : copy.label}
      </p>
      <p className="first-letter:uppercase">{reason}</p>
      <ul className="mt-2 space-y-0.5 border-t pt-2 text-xs text-muted">
        <li>{describePlace(copy.place)}</li>
        {copy.storage.map((place, index) => (
          <li key={index}>Storage replica: {describePlace(place)}</li>
        ))}
        {copy.dataTime !== null && <li>Data up to {formatMoment(copy.dataTime)}</li>}
        {copy.source && <li>Reported by source {copy.source}</li>}
      </ul>
    </Popover>
  );
}
