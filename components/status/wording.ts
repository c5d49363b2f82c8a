import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleX,
  ShieldOff,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { Tone } from '@/components/ui/badge';
import { formatDuration } from '@/server/model/duration';
import type { Standing } from '@/server/model/results';
import type { Scenario, Status } from '@/server/model/vocabulary';

export const STATUS_LOOK: Record<Status, { label: string; meaning: string; tone: Tone; icon: LucideIcon }> = {
  unprotected: { label: 'Unprotected', meaning: 'No copy survives', tone: 'bad', icon: ShieldOff },
  breached: { label: 'Breached', meaning: 'Over target now', tone: 'bad', icon: CircleX },
  unknown: { label: 'Unknown', meaning: 'No sound evidence', tone: 'doubt', icon: CircleHelp },
  'at-risk': { label: 'At risk', meaning: 'May miss its target', tone: 'warn', icon: TriangleAlert },
  met: { label: 'Met', meaning: 'Within target', tone: 'good', icon: CircleCheck },
  'no-target': { label: 'No target', meaning: 'Not judged', tone: 'neutral', icon: CircleDashed },
};

export const STANDING_LABEL: Record<Standing, string> = {
  unprotected: 'Unprotected',
  breached: 'Breached',
  unknown: 'Unknown',
  within: 'Within target',
  'no-target': 'No target',
};

export const SCENARIO_WORDING: Record<Scenario, { label: string; title: string; event: string }> = {
  pod: { label: 'Pod', title: 'Loss of a pod', event: 'If the process died' },
  node: { label: 'Node', title: 'Loss of a node', event: 'If a node and its disks were lost' },
  zone: { label: 'Zone', title: 'Loss of a zone', event: 'If a zone were lost' },
  region: { label: 'Region', title: 'Loss of a region', event: 'If a region were lost' },
  cluster: { label: 'Cluster', title: 'Loss of the cluster', event: 'If the cluster were lost' },
  corruption: {
    label: 'Corruption',
    title: 'Damaged or dropped data',
    event: 'If the data were damaged or dropped',
  },
  ransomware: {
    label: 'Ransomware',
    title: 'Ransomware attack',
    event: 'If an attacker had the cluster’s credentials',
  },
};

/** A missing figure is put in words, as a blank or a dash could pass for zero. */
export function describeRpo({ rpoSeconds, status }: { rpoSeconds: number | null; status: Status }): string {
  if (rpoSeconds !== null) return formatDuration(rpoSeconds);
  if (status === 'unprotected') return 'No copy';
  return status === 'no-target' ? 'No known copy' : 'Unknown';
}

export function describeSeconds(seconds: number | null | undefined, missing = '–'): string {
  return seconds === null || seconds === undefined ? missing : formatDuration(seconds);
}
