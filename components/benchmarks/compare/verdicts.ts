import { CircleCheck, CircleDashed, Equal, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { Tone } from '@/components/ui/badge';
import type { MetricChange } from '@/server/benchmarks/views';
import { formatChange } from '../wording';

/** Only a change that the runs bear out gets a colour. */
export const VERDICTS: Record<MetricChange['verdict'], { label: string; tone: Tone; icon: LucideIcon }> = {
  'too-few': { label: 'Too few to tell', tone: 'neutral', icon: CircleDashed },
  unclear: { label: 'No clear change', tone: 'neutral', icon: Equal },
  better: { label: 'Better', tone: 'good', icon: CircleCheck },
  worse: { label: 'Worse', tone: 'warn', icon: TriangleAlert },
};

export function describeInterval({ interval }: MetricChange): string {
  return interval ? `${formatChange(interval.low)} to ${formatChange(interval.high)}` : 'No interval';
}
