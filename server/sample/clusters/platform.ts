import type { Place } from '../../model/facts';
import type { Instant } from '../../model/vocabulary';
import type { ClusterBlueprint, DatasetBlueprint } from '../blueprint';
import {
  ago,
  backups,
  by,
  DAY,
  GIB,
  HOUR,
  logArchive,
  MINUTE,
  postgres,
  regionalStore,
  snapshots,
  standby,
  volume,
  workload,
  zonalDisk,
} from '../parts';

const disk = (zone: string): Place => zonalDisk('us-central1', `us-central1-${zone}`);
const nearby = regionalStore('us-central1');
const faraway = regionalStore('us-east4');

/** Three members in three zones, of which two must hold each write. */
function raft(
  name: string,
  source: string,
  sizeGiB: number,
  extra: Partial<DatasetBlueprint>,
): DatasetBlueprint {
  const [leader = '', ...others] = [0, 1, 2].map((index) => `${name}-${index}`);
  const peers = others.map((id, index) => standby(id, disk(index === 0 ? 'b' : 'c'), 0, { source }));
  return {
    id: 'data',
    sizeBytes: sizeGiB * GIB,
    primary: { id: leader, source, place: disk('a') },
    quorum: { acks: 2, voters: [leader, ...others] },
    ...extra,
    followers: [...peers, ...(extra.followers ?? [])],
    // YugabyteDB elects after six missed heartbeats of 500 ms, and gives up on a silent peer after 15 s.
    recovery: {
      failover: { automatic: true, detectSeconds: { low: 3, high: 15 }, promoteSeconds: { low: 0, high: 1 } },
      ...extra.recovery,
    },
  };
}

/** Shared services on Google Cloud. */
export function platformCluster(epoch: Instant): ClusterBlueprint {
  const drilledAt = new Date(ago(epoch, 24 * DAY).from).toISOString();
  const ledger = raft('yb-tserver', 'yugabytedb', 120, {
    followers: [logArchive(epoch, faraway, { id: 'change-log', source: 'yugabytedb' })],
    series: [backups(DAY, faraway, { locked: true })],
    recovery: {
      lastVerifiedRestoreAt: drilledAt,
      measured: [{ scenario: 'node', copyKind: 'replica', part: 'detect', seconds: 3, at: drilledAt }],
    },
  });
  const twiceDaily = (id: string, sizeGiB: number, zone: string): DatasetBlueprint =>
    volume(id, sizeGiB, disk(zone), [snapshots(12 * HOUR, nearby)]);
  // Hourly backups that take 20 minutes miss a one-hour target for a third of each hour.
  const slow = backups(HOUR, nearby, {
    ...by('velero', 'Velero schedule velero/hourly'),
    takesSeconds: 20 * MINUTE,
    punctual: true,
    keepSeconds: DAY,
  });
  const paused = backups(12 * HOUR, nearby, {
    policy: { label: 'Velero schedule velero/attachments', resume: 'velero schedule unpause attachments' },
    keepSeconds: 30 * DAY,
    pauses: [ago(epoch, 3 * DAY + 4 * HOUR)],
  });
  // Within its RPO, but at the assumed restore rate it may not be back in time.
  const models = volume('models', 2400, disk('c'), [backups(DAY, nearby)]);

  return {
    name: 'platform-us',
    seed: 3,
    workloads: [
      workload('StatefulSet', 'ledger/yb-tserver', 'critical', [ledger], {
        annotations: { 'highwater.dev/owner': 'ledger' },
      }),
      workload('StatefulSet', 'secrets/vault', 'standard', [
        raft('vault', 'raft', 2, {
          series: [
            backups(6 * HOUR, faraway, {
              ...by('cronjob', 'CronJob secrets/vault-snapshot'),
              takesSeconds: MINUTE,
              keepSeconds: 3 * DAY,
            }),
          ],
        }),
      ]),
      workload(
        'StatefulSet',
        'support/tickets',
        'standard',
        [volume('data-tickets-0', 95, disk('b'), [slow])],
        { annotations: { 'highwater.dev/rpo': '1h' } },
      ),
      workload('StatefulSet', 'support/attachments', 'standard', [
        volume('data-attachments-0', 240, disk('b'), [paused]),
      ]),
      workload('StatefulSet', 'pipelines/airflow-db', 'standard', [
        postgres('airflow-db', 18, disk('a'), {
          followers: [
            standby('airflow-db-1', disk('c'), 1, { source: 'cnpg' }),
            logArchive(epoch, nearby, { source: 'cnpg' }),
          ],
          series: [backups(DAY, nearby, by('cnpg', 'ScheduledBackup pipelines/airflow-db'))],
        }),
      ]),
      workload('Deployment', 'pipelines/model-store', 'standard', [models]),
      workload('StatefulSet', 'pipelines/feature-cache', 'basic', [
        volume('data-feature-cache-0', 375, { ...disk('a'), node: 'gke-ssd-pool-1' }),
      ]),
      workload('Deployment', 'monitoring/grafana', 'standard', [twiceDaily('dashboards', 5, 'a')]),
      workload('StatefulSet', 'monitoring/prometheus', 'basic', [twiceDaily('data-prometheus-0', 250, 'b')]),
      workload('StatefulSet', 'monitoring/loki', null, [twiceDaily('data-loki-0', 500, 'c')]),
    ],
  };
}
