import { yamlOf } from '../formats';
import { TOPOLOGY, type Sheet } from '../job';
import { blank } from '../names';
import { notesOf, parametersOf, type Archive, type Layout } from './layout';
import { synchronousModeOf, TIMINGS } from './patroni';
import { repositoryOf, s3EndpointOf } from './pgbackrest';

const LABEL = 'postgres-operator.crunchydata.com';
const POSTGRES_VERSION = 17;

const clusterOf = (name: string, namespace: string, spec: object): object => ({
  apiVersion: `${LABEL}/v1beta1`,
  kind: 'PostgresCluster',
  metadata: { name, namespace },
  spec: { postgresVersion: POSTGRES_VERSION, ...spec },
});

const claimOf = ({ size, className }: Layout['storage']): object => ({
  accessModes: ['ReadWriteOnce'],
  storageClassName: className,
  resources: { requests: { storage: size } },
});

function backupsOf(layout: Layout, archive: Archive): object {
  const { api, name, region, endpoint } = archive.bucket;
  const store = {
    s3: { bucket: name, region, endpoint: s3EndpointOf(archive) },
    gcs: { bucket: name },
    azure: { container: name },
  }[api];
  return {
    pgbackrest: {
      configuration: [{ secret: { name: `${layout.job.name}-bucket` } }],
      global: { ...repositoryOf(layout, archive), 'repo1-s3-uri-style': endpoint && 'path' },
      repos: [{ name: 'repo1', [api]: store, schedules: { full: '0 0 * * *' } }],
    },
  };
}

function standbyCluster({ job: { name, namespace }, storage }: Layout): Sheet {
  return {
    title: 'Crunchy cluster for the other region',
    file: 'crunchy-other-region',
    ...yamlOf(
      clusterOf(`${name}-dr`, namespace, {
        instances: [{ name: 'db', replicas: 1, dataVolumeClaimSpec: claimOf({ size: storage.size }) }],
        standby: { enabled: true, host: blank('PRIMARY_HOST'), port: 5432 },
      }),
    ),
    notes: [
      'Apply it in the other region. Both clusters need customTLSSecret and customReplicationTLSSecret from one authority. To promote it, set standby.enabled to false.',
    ],
  };
}

export function crunchy(layout: Layout): Sheet[] {
  const { job, group, distant, archive, storage } = layout;
  const { name, namespace } = job;
  const matchLabels = { [`${LABEL}/cluster`]: name, [`${LABEL}/data`]: 'postgres' };
  const apart = group && { topologyKey: TOPOLOGY[group.spread], labelSelector: { matchLabels } };
  const instances = {
    name: 'db',
    replicas: group || !layout.running ? 1 + (group?.standbys ?? 0) : undefined,
    dataVolumeClaimSpec: claimOf(storage),
    affinity: apart && { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [apart] } },
  };
  const patroni = {
    ...(group && { leaderLeaseDurationSeconds: TIMINGS.ttl, syncPeriodSeconds: TIMINGS.loop_wait }),
    dynamicConfiguration: { ...synchronousModeOf(layout), postgresql: { parameters: parametersOf(layout) } },
  };
  const home: Sheet = {
    title: 'Crunchy cluster',
    file: 'crunchy',
    ...yamlOf(
      clusterOf(name, namespace, {
        instances: [instances],
        patroni,
        backups: archive && backupsOf(layout, archive),
      }),
    ),
    notes: [
      ...notesOf(layout),
      `Set postgresVersion, the name of the instance set and the volume's size to your own.`,
      archive
        ? `Put the bucket's credentials, as a pgBackRest settings file, in the Secret ${name}-bucket.`
        : 'This file has no backups section, which needs version 5.7 or later. Keep yours if you have one.',
    ],
  };
  return distant ? [home, standbyCluster(layout)] : [home];
}
