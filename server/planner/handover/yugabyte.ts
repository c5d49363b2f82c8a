import { defaultLockNote, placeNote, type Bucket } from './buckets';
import { propertiesOf, scriptOf } from './formats';
import { keptSeconds, paceOf, type Job, type Sheet } from './job';
import { blank } from './names';

const ADMIN = `yb-admin --master_addresses ${blank('MASTERS')}`;
const ORDINALS = ['FIRST', 'SECOND', 'THIRD'];

export function yugabyte({ recipe: { spread }, inputs: { site } }: Job<'yugabyte'>): Sheet[] {
  const count = { node: 1, zone: Math.min(3, site.zones), region: 3 }[spread];
  const placements = ORDINALS.slice(0, count).map((nth, index) => {
    const region = blank(spread === 'region' ? `${nth}_REGION` : 'REGION');
    const replicas = index === count - 1 ? 4 - count : 1;
    return `${site.provider}.${region}.${blank(`${nth}_ZONE`)}:${replicas}`;
  });
  return [
    {
      title: 'YugabyteDB flags',
      file: 'yugabyte-flags',
      ...propertiesOf({
        '--replication_factor': 3,
        '--placement_cloud': site.provider,
        '--placement_region': blank('OWN_REGION'),
        '--placement_zone': blank('OWN_ZONE'),
        '--raft_heartbeat_interval_ms': 500,
        '--leader_failure_max_missed_heartbeat_periods': 6,
        '--durable_wal_write': 'true',
      }),
      notes: [
        `Pass this with --flagfile to three masters and at least three tablet servers, each of the three on another ${spread}. The placement flags must say where the server really runs.`,
        'durable_wal_write flushes each write, so that a power cut to a majority loses nothing.',
      ],
    },
    {
      title: 'YugabyteDB placement',
      file: 'yugabyte-placement',
      ...scriptOf(`${ADMIN} modify_placement_info ${placements.join(',')} 3`),
      notes: ['Run it once, when all the servers are up.'],
    },
  ];
}

export function xCluster({ name }: Job<'xcluster'>): Sheet[] {
  return [
    {
      title: 'YugabyteDB xCluster',
      file: 'xcluster',
      ...scriptOf(
        `${ADMIN} create_xcluster_checkpoint ${name} ${blank('DATABASE')}`,
        "read -r -p 'Back the database up, restore it in the other region, then press Enter. '",
        `${ADMIN} setup_xcluster_replication ${name} ${blank('TARGET_MASTERS')}`,
      ),
      notes: [
        'It needs a second cluster in the other region, on version 2024.1 or later, with a snapshot schedule on the database at both ends.',
        'A person decides when to fail over.',
      ],
    },
  ];
}

export function yugabyteSnapshots({ block }: Job): Sheet[] {
  const minutes = [paceOf(block), keptSeconds(block)].map((seconds) => seconds / 60).join(' ');
  return [
    {
      title: 'YugabyteDB snapshot schedule',
      file: 'yugabyte-snapshots',
      ...scriptOf(`${ADMIN} create_snapshot_schedule ${minutes} ysql.${blank('DATABASE')}`),
      notes: [
        'Run it once for each database. The two figures are the interval and the retention, in minutes.',
      ],
    },
  ];
}

export function yugabyteBackups({ block, recipe }: Job<'export'>, bucket: Bucket, purpose: string): Sheet[] {
  const scheme = {
    s3: 's3://',
    gcs: 'gs://',
    azure: `https://${blank('STORAGE_ACCOUNT')}.blob.core.windows.net/`,
  }[bucket.api];
  return [
    {
      title: 'YugabyteDB backup',
      file: `yugabyte-${purpose}`,
      ...scriptOf(
        `yugabyted backup --database=${blank('DATABASE')} --cloud_storage_uri="${scheme}${bucket.name}/${purpose}/$(date -u +%Y%m%dT%H%M%S)"`,
      ),
      notes: [
        ...(block.locked ? [defaultLockNote(bucket, keptSeconds(block))] : []),
        `YugabyteDB has no backup schedule of its own. Run this every ${paceOf(block) / 60} min, and remove each backup ${keptSeconds(block) / 60} min after it was taken.`,
        'It needs nodes started by yugabyted with --backup_daemon=true. Each run is a full copy: for incremental ones, set the same schedule in YugabyteDB Anywhere.',
        placeNote(recipe.otherRegion),
      ],
    },
  ];
}
