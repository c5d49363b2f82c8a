import { CircleCheck, CircleDashed, TriangleAlert, WifiOff, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import type { ClusterHealth } from '@/server/fleet/views';

const LOOK: Record<ClusterHealth['state'], { label: string; tone: Tone; icon: LucideIcon }> = {
  waiting: { label: 'Waiting', tone: 'neutral', icon: CircleDashed },
  connected: { label: 'Connected', tone: 'good', icon: CircleCheck },
  degraded: { label: 'Degraded', tone: 'warn', icon: TriangleAlert },
  silent: { label: 'Silent', tone: 'bad', icon: WifiOff },
};

export function ClusterState({ state }: Pick<ClusterHealth, 'state'>): ReactNode {
  const { label, ...look } = LOOK[state];
  return <Badge {...look}>{label}</Badge>;
}
