import { NEW_CLAIMS_ONLY, storageClassName, storageClassOf, yamlOf } from './formats';
import { paceOf, type Job, type Sheet } from './job';
import { blank, sharedName } from './names';

const NAMESPACE = 'rook-ceph';
const DRIVER = `${NAMESPACE}.rbd.csi.ceph.com`;
const REPLICATION_API = 'replication.storage.openshift.io/v1alpha1';

const secretFor = (use: string, name: string): Record<string, string> => ({
  [`${use}-secret-name`]: name,
  [`${use}-secret-namespace`]: NAMESPACE,
});

function mirroringOf(job: Job): object[] {
  const { block, name, namespace } = job;
  const className = sharedName(job, 'mirror');
  const parameters = {
    mirroringMode: 'snapshot',
    schedulingInterval: `${paceOf(block) / 60}m`,
    ...secretFor('replication.storage.openshift.io/replication', 'rook-csi-rbd-provisioner'),
  };
  return [
    {
      apiVersion: REPLICATION_API,
      kind: 'VolumeReplicationClass',
      metadata: { name: className },
      spec: { provisioner: DRIVER, parameters },
    },
    {
      apiVersion: REPLICATION_API,
      kind: 'VolumeReplication',
      metadata: { name, namespace },
      spec: {
        volumeReplicationClass: className,
        replicationState: 'primary',
        autoResync: false,
        dataSource: { apiGroup: '', kind: 'PersistentVolumeClaim', name: blank('CLAIM') },
      },
    },
  ];
}

export function rook(job: Job<'ceph'>): Sheet[] {
  const { spread, replicas, stretched, mirrored } = job.recipe;
  const name = storageClassName(job);
  const pool = {
    apiVersion: 'ceph.rook.io/v1',
    kind: 'CephBlockPool',
    metadata: { name, namespace: NAMESPACE },
    spec: {
      failureDomain: spread === 'node' ? 'host' : spread,
      replicated: {
        size: replicas,
        requireSafeReplicaSize: true,
        ...(stretched && { replicasPerFailureDomain: 2, subFailureDomain: 'host' }),
      },
      // In stretch mode, Ceph sets the floor itself.
      parameters: stretched ? undefined : { min_size: '2' },
      mirroring: mirrored ? { enabled: true, mode: 'image' } : undefined,
    },
  };
  const storageClass = storageClassOf(job, DRIVER, {
    clusterID: NAMESPACE,
    pool: name,
    imageFormat: '2',
    imageFeatures: 'layering',
    ...secretFor('csi.storage.k8s.io/provisioner', 'rook-csi-rbd-provisioner'),
    ...secretFor('csi.storage.k8s.io/controller-expand', 'rook-csi-rbd-provisioner'),
    ...secretFor('csi.storage.k8s.io/node-stage', 'rook-csi-rbd-node'),
  });
  return [
    {
      title: mirrored ? 'Rook pool and mirroring' : 'Rook pool',
      file: 'rook',
      ...yamlOf(pool, storageClass, ...(mirrored ? mirroringOf(job) : [])),
      notes: [
        stretched
          ? 'The CephCluster must be created as a stretch cluster: five monitors, and spec.mon.stretchCluster with two data zones and an arbiter at a third site.'
          : `It needs OSDs and a monitor in each of three ${spread}s.`,
        ...(mirrored
          ? [
              "In the other region, create the same pool and a CephRBDMirror, and add this pool's bootstrap peer Secret to its spec.mirroring.peers. Both clusters need csi-addons.",
              'Make one VolumeReplication for each claim. Without it, the volume is not mirrored.',
            ]
          : []),
        NEW_CLAIMS_ONLY,
      ],
    },
  ];
}
