import type { Place, Quorum } from '../../model/facts';
import type { Range } from '../../model/vocabulary';
import type { CostLine, Recipe, Spread } from '../plan-types';
import { backgroundLoss, measuredLoss, synchronousLoss } from '../throughput';
import {
  across,
  placeOf,
  PRIMARY,
  roundTripTo,
  tooFewZones,
  type BlockType,
  type Contribution,
  type Setting,
} from './block-type';

interface Group {
  spread: Spread;
  followers: number;
  /** How many copies a write must reach, the primary included. */
  acks: number;
  floor?: number;
  mayFallBack?: boolean;
  /** Who elects a successor: the members, a key-value store of three, or nobody. */
  electors?: 'members' | 'store';
  detectSeconds?: Range;
  promoteSeconds?: Range;
}

function groupFacts(
  { spread, followers, acks, floor, mayFallBack, electors, detectSeconds, promoteSeconds }: Group,
  setting: Setting,
  onCloudDisk: boolean,
): Contribution {
  // Like the primary's, the others' cloud disks are tied to no node.
  const onDisk = (place: Place): Place => (onCloudDisk ? { ...place, node: '*' } : place);
  const prefix = electors ? 'standby' : 'distant';
  const copies = Array.from({ length: followers }, (_, index) => {
    const place = onDisk(placeOf(index + 1, spread, setting));
    const label =
      spread === 'node' ? 'on another node' : `in ${spread === 'zone' ? `zone ${place.zone}` : place.region}`;
    return {
      id: `${prefix}-${index + 1}`,
      label,
      kind: 'replica' as const,
      place,
      lagSeconds: setting.workload.replicaLagSeconds,
    };
  });
  const members = [PRIMARY, ...copies.map(({ id }) => id)];
  const store = [0, 1, 2].map((index) => ({
    id: `store-${index}`,
    place: onDisk({ ...placeOf(index, spread, setting), node: `control-${index}` }),
  }));
  const quorum: Quorum = {
    acks,
    members: acks > 1 ? members : [PRIMARY],
    floor,
    mayFallBack,
    voters: electors && (electors === 'store' ? store : members),
  };
  return {
    copies,
    quorums: acks > 1 || electors ? [quorum] : [],
    recovery: { failover: { automatic: !!electors, detectSeconds, promoteSeconds } },
  };
}

function followerCosts({ pricing }: Setting, spread: Spread, followers: number): CostLine[] {
  return [
    pricing.volumes('Standby volumes', followers),
    pricing.line('Standby servers', 'standby', followers),
    ...pricing.transfer(spread, followers),
  ];
}

function groupBlock(
  group: Group,
  setting: Setting,
): Pick<
  BlockType,
  'slot' | 'family' | 'synchronous' | 'mayFallBack' | 'refusal' | 'facts' | 'costs' | 'loss'
> {
  const { spread, followers, acks, mayFallBack } = group;
  return {
    slot: spread === 'region' && acks === 1 ? 'remote' : 'database',
    family: 'database-replication',
    synchronous: acks > 1,
    mayFallBack,
    // Two members in one zone could acknowledge a write between them.
    refusal: tooFewZones(spread, setting, followers + 1),
    facts: (_pace, _moment, onCloudDisk) => groupFacts(group, setting, onCloudDisk),
    costs: () => followerCosts(setting, spread, followers),
    loss: () =>
      acks > 1
        ? synchronousLoss(setting.workload, roundTripTo(spread, setting))
        : backgroundLoss('Sending the log'),
  };
}

type PostgresRecipe = Extract<Recipe, { kind: 'postgres' }>;

/** From `ttl` less `loop_wait` to `ttl` and 3 s, at Patroni's defaults. */
const PATRONI_DETECTS = { low: 20, high: 33 };
/** CloudNativePG waits for Kubernetes to mark the node lost. */
const OPERATOR_DETECTS = { low: 20, high: 60 };

function postgres(
  spread: Spread,
  standbys: number,
  synchronousCommit: PostgresRecipe['synchronousCommit'],
  strict: boolean,
  setting: Setting,
): BlockType {
  const { site, workload, measuredLosses } = setting;
  const operator =
    (spread !== 'region' &&
      (['CloudNativePG', 'Crunchy'] as const).find((name) => site.installed.includes(name))) ||
    'Patroni';
  const durable = synchronousCommit === 'on' || synchronousCommit === 'remote_apply';
  const waits = durable || synchronousCommit === 'remote_write';
  const rttMs = roundTripTo(spread, setting);
  const group = groupBlock(
    {
      ...{
        spread,
        followers: standbys,
        acks: durable ? 2 : 1,
        floor: durable && strict ? 2 : undefined,
        mayFallBack: durable && !strict,
      },
      // Two sites can't elect a successor by themselves.
      electors: spread === 'region' && standbys === 1 ? undefined : 'store',
      detectSeconds: operator === 'CloudNativePG' ? OPERATOR_DETECTS : PATRONI_DETECTS,
    },
    setting,
  );
  const level = ['on', 'local'].includes(synchronousCommit) ? '' : ` (${synchronousCommit})`;
  const mode = !waits ? 'asynchronous' : strict ? 'synchronous' : 'non-strict synchronous';
  return {
    ...group,
    product: `PostgreSQL with ${operator}`,
    name: `PostgreSQL, ${standbys} ${mode} standby${standbys > 1 ? 's' : ''} ${across(spread)}${level}`,
    recipe: { kind: 'postgres', spread, standbys, synchronousCommit, strict },
    installs: operator,
    refusal:
      synchronousCommit === 'off'
        ? 'It is the quickest, but even a crash of the pod loses acknowledged commits, and it protects no more than local does.'
        : group.refusal,
    burden: {
      parts: [operator, ...(spread === 'region' ? ['A cluster in each region'] : [])],
      skills: ['PostgreSQL replication'],
    },
    loss(pace) {
      // remote_apply also waits for the replay, taken to be as long as the flush.
      const wait = rttMs + (synchronousCommit === 'remote_apply' ? workload.flushMs : 0);
      return (
        measuredLoss(measuredLosses, { synchronousCommit }, rttMs) ??
        (waits ? synchronousLoss(workload, wait) : group.loss(pace))
      );
    },
  };
}

function mysql(
  mode: Extract<Recipe, { kind: 'mysql' }>['mode'],
  spread: Spread,
  setting: Setting,
): BlockType {
  const group: Group =
    mode === 'galera'
      ? {
          spread,
          followers: 2,
          acks: 3,
          electors: 'members',
          detectSeconds: { low: 5, high: 15 },
          promoteSeconds: { low: 0, high: 1 },
        }
      : { spread, followers: 1, acks: mode === 'semi-sync' ? 2 : 1, mayFallBack: mode === 'semi-sync' };
  return {
    ...groupBlock(group, setting),
    product: mode === 'galera' ? 'MariaDB Galera' : 'MySQL or MariaDB replication',
    name:
      mode === 'galera'
        ? `MariaDB Galera, 3 members ${across(spread)}`
        : `MySQL, 1 ${mode} replica ${across(spread)}`,
    recipe: { kind: 'mysql', mode, spread },
    burden: {
      parts: [mode === 'galera' ? 'A Galera cluster and its proxy' : 'A replica that a person promotes'],
      skills: ['MySQL replication'],
    },
  };
}

const YUGABYTE_BURDEN = {
  parts: ['YugabyteDB masters and tablet servers'],
  skills: ['Distributed SQL'],
  lockIn: ['YugabyteDB'],
};

function yugabyte(spread: Spread, setting: Setting): BlockType {
  // An election takes 3 s, but a silent peer is waited on for 15.
  const timings = { detectSeconds: { low: 3, high: 15 }, promoteSeconds: { low: 0, high: 1 } };
  const group = groupBlock({ spread, followers: 2, acks: 2, electors: 'members', ...timings }, setting);
  return {
    ...group,
    product: 'YugabyteDB',
    name: `YugabyteDB, 3 replicas ${across(spread)}`,
    recipe: { kind: 'yugabyte', spread },
    burden: YUGABYTE_BURDEN,
    costs: (pace) => [
      ...group.costs(pace),
      setting.pricing.line('Witnesses and key-value store', 'voter', 3),
    ],
  };
}

function xCluster(setting: Setting): BlockType {
  return {
    ...groupBlock({ spread: 'region', followers: 1, acks: 1 }, setting),
    product: 'YugabyteDB xCluster',
    name: 'YugabyteDB xCluster across regions',
    recipe: { kind: 'xcluster' },
    burden: { ...YUGABYTE_BURDEN, parts: ['A second YugabyteDB cluster'] },
    costs: () => [...followerCosts(setting, 'node', 3), ...setting.pricing.transfer('region')],
  };
}

const SPREADS: Spread[] = ['node', 'zone', 'region'];

export function databaseBlocks(setting: Setting): BlockType[] {
  switch (setting.workload.engine) {
    case 'postgresql':
      return [
        ...SPREADS.flatMap((spread) => [
          postgres(spread, 1, 'local', false, setting),
          postgres(spread, 1, 'on', true, setting),
          postgres(spread, 2, 'on', true, setting),
        ]),
        postgres('zone', 1, 'on', false, setting),
        postgres('zone', 1, 'off', false, setting),
        postgres('zone', 2, 'remote_write', true, setting),
        postgres('zone', 2, 'remote_apply', true, setting),
        {
          ...yugabyte('zone', setting),
          refusal: 'It means moving to another database. To weigh that, plan with YugabyteDB as the engine.',
        },
      ];
    case 'mysql':
      return [
        ...SPREADS.flatMap((spread) => [
          mysql('asynchronous', spread, setting),
          mysql('galera', spread, setting),
        ]),
        mysql('semi-sync', 'zone', setting),
      ];
    case 'yugabytedb':
      return [...SPREADS.map((spread) => yugabyte(spread, setting)), xCluster(setting)];
    case 'volume':
      return [];
  }
}
