import type { Spread } from '../plan-types';
import { NEW_CLAIMS_ONLY, storageClassOf, yamlOf } from './formats';
import { TOPOLOGY, type Job, type RecipeOf, type Sheet } from './job';
import { blank } from './names';

const OWN = 'linstor.csi.linbit.com';
const DRBD = `property.${OWN}/DrbdOptions`;

function placementOf({ spread, local, replicas }: RecipeOf<'drbd'>): Record<string, string> {
  const apart = (by: Spread): Record<string, string> =>
    by === 'node' ? {} : { [`${OWN}/replicasOnDifferent`]: TOPOLOGY[by] };
  const twoInEach = { [`${OWN}/xReplicasOnDifferent`]: yamlOf({ [TOPOLOGY[spread]]: 2 }).text };
  if (local) return { ...apart(local), ...twoInEach };
  return replicas > 2 ? twoInEach : apart(spread);
}

const asynchronousAcross = (spread: Spread): object => ({
  apiVersion: 'piraeus.io/v1',
  kind: 'LinstorNodeConnection',
  metadata: { name: `protocol-a-across-${spread}s` },
  spec: {
    selector: [{ matchLabels: [{ key: TOPOLOGY[spread], op: 'NotSame' }] }],
    properties: [{ name: 'DrbdOptions/Net/protocol', value: 'A' }],
  },
});

export function linstor(job: Job<'drbd'>): Sheet[] {
  const { protocol, spread, replicas, local } = job.recipe;
  const storageClass = storageClassOf(job, OWN, {
    [`${OWN}/storagePool`]: blank('STORAGE_POOL'),
    [`${OWN}/placementCount`]: String(replicas),
    [`${OWN}/allowRemoteVolumeAccess`]: 'false',
    ...placementOf(job.recipe),
    // With two protocols, the class leaves the default of C, for the node connection to override.
    ...(!local && { [`${DRBD}/Net/protocol`]: protocol }),
    [`${DRBD}/auto-quorum`]: 'suspend-io',
    [`${DRBD}/auto-add-quorum-tiebreaker`]: 'true',
    [`${DRBD}/Resource/on-no-data-accessible`]: 'suspend-io',
    [`${DRBD}/Resource/on-suspended-primary-outdated`]: 'force-secondary',
    [`${DRBD}/Net/rr-conflict`]: 'retry-connect',
  });
  return [
    {
      title: local ? 'LINSTOR storage class and node connection' : 'LINSTOR storage class',
      file: 'linstor',
      ...yamlOf(storageClass, ...(local ? [asynchronousAcross(spread)] : [])),
      notes: [
        NEW_CLAIMS_ONLY,
        local
          ? `The node connection makes every volume asynchronous across ${spread}s, not just this one. Check with "linstor resource list" that two replicas landed at home, and keep the pod there with node affinity.`
          : `Quorum needs a diskless tie-breaker on a third ${spread}. Check with "linstor resource list" that there is one${replicas > 2 ? ', and add it if not' : ''}.`,
        ...(protocol === 'C' || local
          ? ['Run the Piraeus HA controller, which moves the pod off a lost node. Without it, a person must.']
          : []),
        ...(protocol === 'A'
          ? ['Writes slow down once the send buffer is full, so the link must carry the peak write rate.']
          : []),
      ],
    },
  ];
}
