import type { ReactNode } from 'react';
import { formatZonedClock } from '@/components/format/time';
import type { Instant } from '@/server/model/vocabulary';

export function Freshness({ at }: { at: Instant | undefined }): ReactNode {
  return (
    at !== undefined && <span className="text-xs text-muted tabular-nums">As of {formatZonedClock(at)}</span>
  );
}
