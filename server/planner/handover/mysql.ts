import { iniOf, type Settings } from './formats';
import { TOPOLOGY, type Job, type Sheet } from './job';
import { blank, labelOf } from './names';

const DURABLE: Settings = { binlog_format: 'ROW', innodb_flush_log_at_trx_commit: 1 };

function galera({ name }: Job): Settings {
  return {
    ...DURABLE,
    innodb_autoinc_lock_mode: 2,
    wsrep_on: 'ON',
    wsrep_provider: '/usr/lib/galera/libgalera_smm.so',
    wsrep_cluster_name: labelOf(name, 32),
    wsrep_cluster_address: `gcomm://${['FIRST', 'SECOND', 'THIRD'].map((nth) => blank(`${nth}_HOST`)).join(',')}`,
    wsrep_sst_method: 'mariabackup',
    wsrep_provider_options: '"evs.suspect_timeout=PT5S;evs.inactive_timeout=PT15S"',
  };
}

function replication(product: 'MySQL' | 'MariaDB', semiSync: boolean): Settings {
  const own =
    product === 'MySQL'
      ? {
          gtid_mode: 'ON',
          enforce_gtid_consistency: 'ON',
          ...(semiSync && {
            plugin_load_add: '"semisync_source.so;semisync_replica.so"',
            rpl_semi_sync_source_enabled: 'ON',
            rpl_semi_sync_source_wait_point: 'AFTER_SYNC',
            rpl_semi_sync_replica_enabled: 'ON',
          }),
        }
      : {
          gtid_strict_mode: 'ON',
          log_slave_updates: 'ON',
          ...(semiSync && {
            rpl_semi_sync_master_enabled: 'ON',
            rpl_semi_sync_master_wait_point: 'AFTER_SYNC',
            rpl_semi_sync_slave_enabled: 'ON',
          }),
        };
  return {
    server_id: blank('SERVER_ID'),
    log_bin: 'binlog',
    sync_binlog: 1,
    ...DURABLE,
    sync_relay_log: semiSync ? 1 : undefined,
    ...own,
  };
}

export function mysql(job: Job<'mysql'>): Sheet[] {
  const { mode, spread } = job.recipe;
  const apart = `Use this on every member, and put each in another ${spread}${spread === 'region' ? '' : `, with required pod anti-affinity on ${TOPOLOGY[spread]}`}.`;
  if (mode === 'galera') {
    const notes = [
      apart,
      'Start the first member with --wsrep-new-cluster, and put a proxy in front that follows the live members. Only InnoDB tables replicate.',
    ];
    return [{ title: 'Galera settings', file: 'galera', ...iniOf({ mysqld: galera(job) }), notes }];
  }
  const follow = {
    MySQL: 'CHANGE REPLICATION SOURCE TO … SOURCE_AUTO_POSITION=1',
    MariaDB: 'CHANGE MASTER TO … MASTER_USE_GTID=slave_pos',
  };
  return (['MySQL', 'MariaDB'] as const).map((product) => ({
    title: `${product} settings`,
    file: product.toLowerCase() + (spread === 'region' ? '-other-region' : ''),
    ...iniOf({ mysqld: replication(product, mode === 'semi-sync') }),
    alternative: product === 'MariaDB',
    notes: [
      apart,
      `Load the replica from a backup, set read_only on it, and run ${follow[product]}. A person promotes it.`,
      ...(mode === 'semi-sync'
        ? ['After 10 s with no answer, the primary goes on alone, so zero loss is not guaranteed.']
        : []),
      ...(mode === 'semi-sync' && product === 'MariaDB'
        ? [
            'A replica that follows by GTID drops its relay log when it restarts. For Highwater to count zero loss, follow by file and position instead.',
          ]
        : []),
    ],
  }));
}
