import { yamlOf } from '../formats';
import { TOPOLOGY, type Sheet } from '../job';
import { blank } from '../names';
import { notesOf, parametersOf, type Archive, type Layout } from './layout';

const API = 'postgresql.cnpg.io/v1';
const PLUGIN = 'barman-cloud.cloudnative-pg.io';

function archiveObjects({ job: { name, namespace } }: Layout, { bucket, baseBackups }: Archive): object[] {
  const secret = (key: string): object => ({ name: `${name}-bucket`, key });
  const path = `${bucket.name}/${namespace}`;
  const configuration = {
    s3: {
      destinationPath: `s3://${path}`,
      endpointURL: bucket.endpoint,
      s3Credentials: { accessKeyId: secret('ACCESS_KEY_ID'), secretAccessKey: secret('SECRET_ACCESS_KEY') },
    },
    gcs: {
      destinationPath: `gs://${path}`,
      googleCredentials: { applicationCredentials: secret('CREDENTIALS') },
    },
    azure: {
      destinationPath: `https://${blank('STORAGE_ACCOUNT')}.blob.core.windows.net/${path}`,
      azureCredentials: { connectionString: secret('CONNECTION_STRING') },
    },
  }[bucket.api];
  return [
    {
      apiVersion: 'barmancloud.cnpg.io/v1',
      kind: 'ObjectStore',
      metadata: { name, namespace },
      // Barman also keeps the last base backup from before this window.
      spec: {
        retentionPolicy: `${Math.max(1, baseBackups - 1)}d`,
        configuration: { ...configuration, wal: { compression: 'gzip' } },
      },
    },
    {
      apiVersion: API,
      kind: 'ScheduledBackup',
      metadata: { name, namespace },
      // Six fields, seconds first.
      spec: {
        schedule: '0 0 0 * * *',
        immediate: true,
        cluster: { name },
        method: 'plugin',
        pluginConfiguration: { name: PLUGIN },
      },
    },
  ];
}

function replicaCluster({ job: { name, namespace }, storage }: Layout): Sheet {
  const source = {
    name: 'home',
    connectionParameters: {
      host: blank('PRIMARY_HOST'),
      user: 'streaming_replica',
      dbname: 'postgres',
      sslmode: 'verify-ca',
    },
    sslKey: { name: `${name}-replication`, key: 'tls.key' },
    sslCert: { name: `${name}-replication`, key: 'tls.crt' },
    sslRootCert: { name: `${name}-ca`, key: 'ca.crt' },
  };
  return {
    title: 'CloudNativePG cluster for the other region',
    file: 'cloudnative-pg-other-region',
    ...yamlOf({
      apiVersion: API,
      kind: 'Cluster',
      metadata: { name: `${name}-dr`, namespace },
      spec: {
        instances: 1,
        storage: { size: storage.size },
        bootstrap: { pg_basebackup: { source: source.name } },
        replica: { enabled: true, source: source.name },
        externalClusters: [source],
      },
    }),
    notes: [
      `Apply it in the other region, with the primary's PostgreSQL image, and copy the Secrets ${name}-replication and ${name}-ca there. To promote it, set replica.enabled to false.`,
    ],
  };
}

export function cloudNativePg(layout: Layout): Sheet[] {
  const { job, group, distant, archive, storage } = layout;
  const { name, namespace } = job;
  const synchronous = group?.waits
    ? {
        method: 'any',
        number: 1,
        dataDurability: group.strict ? 'required' : 'preferred',
        failoverQuorum: group.strict || undefined,
      }
    : undefined;
  const cluster = {
    apiVersion: API,
    kind: 'Cluster',
    metadata: { name, namespace },
    spec: {
      instances: group || !layout.running ? 1 + (group?.standbys ?? 0) : undefined,
      storage: layout.running ? undefined : { size: storage.size, storageClass: storage.className },
      affinity: group && {
        enablePodAntiAffinity: true,
        podAntiAffinityType: 'required',
        topologyKey: TOPOLOGY[group.spread],
      },
      postgresql: { synchronous, parameters: parametersOf(layout) },
      plugins: archive && [{ name: PLUGIN, isWALArchiver: true, parameters: { barmanObjectName: name } }],
    },
  };
  const home: Sheet = {
    title: 'CloudNativePG cluster',
    file: 'cloudnative-pg',
    ...yamlOf(cluster, ...(archive ? archiveObjects(layout, archive) : [])),
    notes: [
      ...notesOf(layout),
      ...(synchronous?.failoverQuorum
        ? [
            'failoverQuorum needs CloudNativePG 1.28 or later. It refuses to promote a standby that may lack a commit.',
          ]
        : []),
      ...(archive
        ? [`Install the Barman Cloud plugin, and put the bucket's credentials in the Secret ${name}-bucket.`]
        : []),
      ...(layout.running ? [] : ["The volume is as large as today's data. Add room for growth and for WAL."]),
    ],
  };
  return distant ? [home, replicaCluster(layout)] : [home];
}
