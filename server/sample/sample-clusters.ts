import type { Instant } from '../model/vocabulary';
import type { ClusterBlueprint } from './blueprint';
import { bankCluster } from './clusters/bank';
import { campusCluster } from './clusters/campus';
import { platformCluster } from './clusters/platform';
import { shopCluster } from './clusters/shop';

const HISTORY_MS = 22 * 86_400_000;

/** `epoch` is when the fleet was opened. Its incidents are dated from then. */
export function sampleClusters(epoch: Instant): ClusterBlueprint[] {
  return [shopCluster(epoch), campusCluster(epoch), platformCluster(epoch), bankCluster(epoch)];
}

export function historyStart(epoch: Instant): Instant {
  return epoch - HISTORY_MS;
}
