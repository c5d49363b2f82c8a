import type { ClusterBlueprint, WorkloadBlueprint } from '@/server/sample/blueprint';
import {
  MINUTE,
  postgres,
  regionalStore,
  snapshots,
  standby,
  volume,
  workload,
  zonalDisk,
} from '@/server/sample/parts';

export const WORKLOADS = 1000;
const RESTORE_POINTS = 50;
const WORKLOADS_PER_CLUSTER = 100;
const EVERY_SECONDS = 30 * MINUTE;
const TAKES_SECONDS = 2 * MINUTE;

const numberOf = (name: string): number => Number(name.split('-').at(-1));

const isReplicated = (name: string): boolean => numberOf(name) % 3 === 0;

/** One in ten asks for less loss than a snapshot takes to make, so it is always in breach. */
export const expectedStatus = (name: string): 'met' | 'breached' =>
  numberOf(name) % 10 === 1 ? 'breached' : 'met';

export function benchWorkload(number: number, everySeconds = EVERY_SECONDS, rpo?: string): WorkloadBlueprint {
  const name = `store-${number}`;
  const keepSeconds = RESTORE_POINTS * everySeconds + TAKES_SECONDS;
  const series = [snapshots(everySeconds, regionalStore('r'), { takesSeconds: TAKES_SECONDS, keepSeconds })];
  const followers = [
    standby(`${name}-1`, zonalDisk('r', 'b'), 1),
    standby(`${name}-2`, zonalDisk('r', 'c'), 4),
  ];
  const dataset = isReplicated(name)
    ? postgres(name, 50, zonalDisk('r', 'a'), { followers, series })
    : volume('data', 50, zonalDisk('r', 'a'), series);
  return workload('StatefulSet', `team-${number % 20}/${name}`, null, [dataset], {
    annotations: { 'highwater.dev/rpo': rpo ?? (expectedStatus(name) === 'met' ? '2h' : '1m') },
  });
}

export function benchClusters(): ClusterBlueprint[] {
  return Array.from({ length: WORKLOADS / WORKLOADS_PER_CLUSTER }, (_, index) => {
    const first = index * WORKLOADS_PER_CLUSTER;
    return {
      name: `cluster-${index}`,
      seed: index,
      workloads: Array.from({ length: WORKLOADS_PER_CLUSTER }, (_, offset) => benchWorkload(first + offset)),
    };
  });
}
