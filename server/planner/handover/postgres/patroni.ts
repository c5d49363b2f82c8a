import { yamlOf } from '../formats';
import type { Sheet } from '../job';
import { blank } from '../names';
import { notesOf, parametersOf, type Layout } from './layout';
import { archivingOf } from './plain';

/** The planned time to detect a failure rests on these. */
export const TIMINGS = { ttl: 30, loop_wait: 10, retry_timeout: 10 };

export function synchronousModeOf({ group, running }: Layout): object {
  if (!group || (!group.waits && running)) return {};
  return group.waits
    ? { synchronous_mode: true, synchronous_mode_strict: group.strict, synchronous_node_count: 1 }
    : { synchronous_mode: false };
}

function groupNote({ spread, standbys }: NonNullable<Layout['group']>): string {
  if (spread === 'region' && standbys === 1)
    return 'Run one member in each region. Two sites cannot elect a leader: if the one with the key-value store is lost, stop Patroni on the survivor and promote it with pg_ctl.';
  return `Run ${standbys + 1} members, each in another ${spread}, and spread a key-value store of three over three ${spread}s.`;
}

export function patroni(layout: Layout): Sheet[] {
  const { group, distant, archive } = layout;
  const home: Sheet = {
    title: 'Patroni config',
    file: 'patroni',
    ...yamlOf({
      ...(group && TIMINGS),
      ...synchronousModeOf(layout),
      ...(distant && { slots: { distant: { type: 'physical' } } }),
      postgresql: { use_slots: true, parameters: { ...parametersOf(layout), ...archivingOf(layout) } },
    }),
    notes: [
      'Load it with "patronictl edit-config --apply", or put it under bootstrap.dcs for a new cluster.',
      ...(group ? [groupNote(group)] : []),
      ...(distant
        ? [
            'While the other region is cut off, its slot holds WAL on the primary. Cap that with max_slot_wal_keep_size.',
          ]
        : []),
      ...(archive ? ['archive_mode takes a restart.'] : []),
      ...notesOf(layout),
    ],
  };
  const standby_cluster = {
    host: blank('PRIMARY_HOST'),
    port: 5432,
    primary_slot_name: 'distant',
    create_replica_methods: ['basebackup'],
  };
  const far: Sheet = {
    title: 'Patroni config for the other region',
    file: 'patroni-other-region',
    ...yamlOf({ bootstrap: { dcs: { standby_cluster } } }),
    notes: [
      'Start it as a Patroni cluster of its own, with its own key-value store. To promote it, remove standby_cluster with "patronictl edit-config".',
    ],
  };
  return distant ? [home, far] : [home];
}
