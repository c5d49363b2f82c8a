import { postgresConfOf, type Settings } from '../formats';
import type { Sheet } from '../job';
import { notesOf, parametersOf, type Layout } from './layout';
import { archiveCommandOf } from './pgbackrest';

export const archivingOf = (layout: Layout): Settings =>
  layout.archive ? { archive_mode: 'on', archive_command: archiveCommandOf(layout) } : {};

export function plain(layout: Layout): Sheet[] {
  const { group, distant, running } = layout;
  const standbys = Array.from({ length: group?.standbys ?? 0 }, (_, index) => `standby_${index + 1}`);
  return [
    {
      title: 'PostgreSQL settings',
      file: 'postgresql',
      ...postgresConfOf({
        wal_level: running ? undefined : 'replica',
        ...parametersOf(layout),
        synchronous_standby_names: group?.waits ? `ANY 1 (${standbys.join(', ')})` : undefined,
        ...archivingOf(layout),
      }),
      notes: [
        ...(group
          ? [
              `Make each standby with "pg_basebackup -R -C -S <name>", each in another ${group.spread}, and set application_name in its primary_conninfo: ${standbys.join(', ')}.`,
              'PostgreSQL does not fail over by itself, so the planned recovery time needs Patroni or an operator. Promote the standby that has received the most.',
            ]
          : []),
        ...(distant
          ? [
              'Make the standby in the other region with "pg_basebackup -R -C -S distant". Leave it out of synchronous_standby_names.',
            ]
          : []),
        ...(group?.waits && !group.strict
          ? ['PostgreSQL alone never falls back: with no standby, writes wait.']
          : []),
        ...(layout.archive ? ['archive_mode takes a restart.'] : []),
        ...notesOf(layout),
      ],
    },
  ];
}
