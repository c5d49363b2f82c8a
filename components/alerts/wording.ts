import { counted } from '@/components/format/quantity';
import { formatAgo, formatMoment } from '@/components/format/time';
import { SCENARIO_WORDING } from '@/components/status/wording';
import type { AffectedWorkload } from '@/server/alerts/message';
import type { AlertView } from '@/server/alerts/views';
import { formatDuration } from '@/server/model/duration';
import type { Instant } from '@/server/model/vocabulary';

export function describeFigure({ scenario, figure }: AffectedWorkload): string {
  return [scenario && SCENARIO_WORDING[scenario].label, figure].filter(Boolean).join(': ');
}

export function describeWorst({ count, workloads: [worst] }: AlertView): string {
  if (!worst?.figure) return '';
  return `${describeFigure(worst)}${count > 1 ? ` (worst of ${counted(count, 'workload')})` : ''}`;
}

export function describeSpan({ since, resolvedAt }: AlertView, now: Instant): string {
  return resolvedAt === null
    ? `Since ${formatMoment(since)}, ${formatAgo(since, now)}`
    : `From ${formatMoment(since)}, for ${formatDuration(Math.round((resolvedAt - since) / 1000))}`;
}
