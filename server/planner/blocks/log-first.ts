import { MONTH_SECONDS } from '../costs';
import { synchronousLoss } from '../throughput';
import { PRIMARY, storeIn, tooFewZones, type BlockType, type Setting } from './block-type';
import { dailyBase } from './restore-points';

/** A write to an object store is assumed to take this long. Writes that wait are sent together. */
const OBJECT_WRITE_MS = 30;

function logFirst(store: 'Kafka' | 'object store', setting: Setting): BlockType {
  const { workload, site, pricing } = setting;
  const kafka = store === 'Kafka';
  const base = dailyBase('events', false, false, setting);
  return {
    slot: 'log',
    family: 'log-first',
    product: kafka ? 'Kafka' : 'Object store log',
    name: `Write to ${kafka ? 'Kafka' : 'an object store'} first, with a daily backup`,
    synchronous: true,
    dailyBase: true,
    recipe: { kind: 'log-first', store },
    installs: kafka ? 'Kafka' : undefined,
    refusal: workload.canChangeApplication
      ? kafka && tooFewZones('zone', setting, 3)
      : 'It needs the application rewritten to process its log idempotently, and the application cannot change.',
    burden: {
      parts: [
        kafka ? 'Kafka, outside this cluster' : 'A bucket outside the cluster',
        'A replay path in the application',
      ],
      skills: ['Idempotent processing'],
    },
    facts: (_pace, moment) => ({
      ...base.facts(moment, {
        id: 'events',
        kind: 'log',
        label: `in ${kafka ? 'Kafka' : 'the object store'}`,
        place: storeIn(false),
        lagSeconds: 1,
      }),
      quorums: [{ acks: 2, members: [PRIMARY, 'events'] }],
    }),
    costs: () => [
      ...base.costs,
      ...(kafka
        ? [
            pricing.line('Kafka storage', 'disk', 3 * pricing.keptChangesGiB),
            pricing.line('Kafka brokers', 'standby', site.installed.includes('Kafka') ? 0 : 3),
            ...pricing.transfer('zone', 2),
          ]
        : [
            pricing.line('Object storage', 'objectStorage', pricing.keptChangesGiB),
            pricing.line(
              'Writes to object storage',
              'thousandPuts',
              (Math.min(workload.tps, 1000 / OBJECT_WRITE_MS) * MONTH_SECONDS) / 1000,
            ),
          ]),
    ],
    // The application waits before it takes any row's lock, so hot rows don't queue for the log.
    loss: () => synchronousLoss({ ...workload, hotRows: 0 }, kafka ? 2 * site.zoneRttMs : OBJECT_WRITE_MS),
  };
}

export function logFirstBlocks(setting: Setting): BlockType[] {
  return [logFirst('Kafka', setting), logFirst('object store', setting)];
}
