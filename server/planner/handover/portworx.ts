import { NEW_CLAIMS_ONLY, storageClassOf, yamlOf } from './formats';
import { paceOf, type Job, type Sheet } from './job';
import { sharedName } from './names';

const API = 'stork.libopenstorage.org/v1alpha1';
/** Under Metro DR, only manifests travel on the schedule. */
const MANIFEST_MINUTES = 15;

export function portworx(job: Job<'portworx-metro' | 'portworx-async'>): Sheet[] {
  const { block, recipe, name, namespace } = job;
  const metro = recipe.kind === 'portworx-metro';
  const clusterPair = `${name}-pair`;
  const policy = {
    apiVersion: API,
    kind: 'SchedulePolicy',
    metadata: { name: sharedName(job, 'migration') },
    policy: { interval: { intervalMinutes: metro ? MANIFEST_MINUTES : paceOf(block) / 60 } },
  };
  const migration = {
    clusterPair,
    namespaces: [namespace],
    includeResources: true,
    includeVolumes: !metro,
    startApplications: false,
  };
  const schedule = {
    apiVersion: API,
    kind: 'MigrationSchedule',
    metadata: { name, namespace },
    spec: { schedulePolicyName: policy.metadata.name, autoSuspend: true, template: { spec: migration } },
  };
  return [
    {
      title: 'Portworx storage class and migration schedule',
      file: 'portworx',
      ...yamlOf(storageClassOf(job, 'pxd.portworx.com', { repl: metro ? '2' : '1' }), policy, schedule),
      notes: [
        `First pair the clusters with "storkctl create clusterpair ${clusterPair} --namespace ${namespace} --mode ${metro ? 'sync-dr' : 'async-dr'}", adding both kubeconfigs${metro ? '' : " and the bucket's credentials"}.`,
        metro
          ? `One Portworx cluster must span both Kubernetes clusters, with a cluster domain in each ${recipe.spread}, an external key-value store and a witness at a third site. Data is safe only while both domains are Active and InSync.`
          : 'The plan prices one replica at each site. Raise repl to 2 to ride out a lost node without failing over.',
        NEW_CLAIMS_ONLY,
      ],
    },
  ];
}
