import type { Copy, Place, Quorum, Recovery } from '../../model/facts';
import type { Spread } from '../plan-types';
import {
  ASYNCHRONOUS_STORAGE_LOSS,
  backgroundLoss,
  combinedLoss,
  measuredLoss,
  synchronousLoss,
} from '../throughput';
import {
  across,
  changesTake,
  periodicLag,
  placeOf,
  roundTripTo,
  tooFewZones,
  type BlockType,
  type Contribution,
  type Setting,
} from './block-type';

const METRO_MOST_RTT_MS = 10;
const STRETCHED_CEPH_MOST_RTT_MS = 10;

/** Kubernetes marks a node lost after about 50 s, and the storage's own controller then evicts the pod. */
const FENCED: Recovery = { reschedule: { automatic: true, detectSeconds: { low: 20, high: 90 } } };
const BY_HAND: Recovery = { failover: { automatic: false, promoteSeconds: { low: 30, high: 180 } } };

/** The primary on storage that waits for every replica. */
function mirroredOn(
  places: Place[],
  { witness, floor }: { witness?: Place; floor?: number } = {},
): Pick<Contribution, 'primary'> {
  const copies = places.map((place, index): Copy => ({
    id: `disk-${index}`,
    kind: index === 0 ? 'primary' : 'replica',
    place,
  }));
  const members = copies.map(({ id }) => id);
  const voters: Quorum['voters'] = witness ? [...members, { id: 'witness', place: witness }] : members;
  return { primary: { storage: { copies, quorums: [{ acks: members.length, members, voters, floor }] } } };
}

const placesOf = (count: number, spread: Spread, setting: Setting): Place[] =>
  Array.from({ length: count }, (_, index) => placeOf(index, spread, setting));

const mirror = (
  place: Place,
  lag: { lagSeconds: number; maxLagSeconds?: number },
): Contribution['copies'] => [{ id: 'mirror', label: 'at the other site', kind: 'replica', place, ...lag }];

const STORAGE = { slot: 'storage', family: 'storage-replication', givesDisk: 'software' } as const;

function regionalDisk(setting: Setting): BlockType {
  const { site, workload, pricing } = setting;
  const product = {
    gcp: 'Google regional disk',
    azure: 'Azure ZRS disk',
    aws: 'Regional disk',
    'on-prem': 'Regional disk',
  }[site.provider];
  return {
    ...STORAGE,
    givesDisk: undefined,
    product,
    name: product,
    synchronous: true,
    recipe: { kind: 'regional-disk' },
    refusal: ['gcp', 'azure'].includes(site.provider)
      ? tooFewZones('zone', setting)
      : 'Only Google Cloud and Azure offer a disk that spans zones.',
    burden: { lockIn: ["The cloud's own disks"] },
    facts: () => ({ primary: { place: { ...placeOf(0, 'zone', setting), node: '*', zone: '*' } } }),
    costs: () => [
      pricing.line('Regional disk', 'regionalDisk', workload.sizeGiB),
      pricing.volumes('Volume', -1),
    ],
    loss: () => synchronousLoss(workload, site.zoneRttMs),
  };
}

const PORTWORX_BURDEN = { skills: ['pxctl and storkctl'], lockIn: ['Portworx'] };

function portworxMetro(spread: Spread, setting: Setting): BlockType {
  const { site, workload, pricing } = setting;
  const rttMs = roundTripTo(spread, setting);
  const second = { ...placeOf(1, spread, setting), cluster: 'cluster 2' };
  return {
    ...STORAGE,
    product: 'Portworx Metro DR',
    name: `Portworx Metro DR ${across(spread)}`,
    synchronous: true,
    recipe: { kind: 'portworx-metro', spread },
    installs: 'Portworx',
    refusal:
      rttMs >= METRO_MOST_RTT_MS
        ? `It needs a round trip under ${METRO_MOST_RTT_MS} ms, and the round trip ${across(spread)} is ${rttMs} ms.`
        : spread === 'region' && !site.sitesAreRegions
          ? 'Sites this close count as zones, unless you say that they are separate regions.'
          : tooFewZones(spread, setting),
    burden: {
      ...PORTWORX_BURDEN,
      parts: ['A second cluster', 'An external key-value store', 'A witness at a third site'],
    },
    facts: () =>
      mirroredOn([placeOf(0, spread, setting), second], {
        witness: { ...placeOf(2, spread, setting), cluster: '*' },
      }),
    costs: () => [
      pricing.volumes('Storage replicas', 1),
      pricing.line('Storage servers', 'standby', 3),
      pricing.line('Witnesses and key-value store', 'voter', 4),
      ...pricing.transfer(spread),
      ...pricing.licence('Portworx'),
    ],
    loss: () => synchronousLoss(workload, rttMs),
  };
}

function portworxAsync(setting: Setting): BlockType {
  const { pricing } = setting;
  return {
    ...STORAGE,
    product: 'Portworx Async DR',
    name: 'Portworx Async DR',
    synchronous: false,
    recipe: { kind: 'portworx-async', spread: 'region' },
    installs: 'Portworx',
    cadence: {
      leastSeconds: 900,
      limit: 'it runs every 15 minutes at best',
      delaySeconds: (interval) => 60 + changesTake(setting, interval, 50),
    },
    burden: { ...PORTWORX_BURDEN, parts: ['A second cluster', 'A cluster pair and its bucket'] },
    facts: (pace, moment) => ({
      copies: mirror(placeOf(1, 'region', setting), periodicLag(pace, moment)),
      recovery: BY_HAND,
    }),
    costs: () => [
      pricing.volumes('Storage replicas', 1),
      pricing.line('Storage servers', 'standby', 3),
      ...pricing.transfer('region'),
      ...pricing.licence('Portworx'),
    ],
    loss: () => backgroundLoss('Migration'),
  };
}

const DRBD = {
  ...STORAGE,
  installs: 'LINSTOR',
  burden: { parts: ['LINSTOR, and DRBD in the kernel'], skills: ['DRBD quorum and split brain'] },
} satisfies Partial<BlockType>;

function drbdSynchronous(spread: Spread, replicas: 2 | 4, setting: Setting): BlockType {
  const { workload, pricing, measuredLosses } = setting;
  const rttMs = roundTripTo(spread, setting);
  // One LINSTOR cluster is stretched over the sites, inside one Kubernetes cluster.
  const site = (index: number, node = index): Place => ({
    ...placeOf(index, spread, setting),
    node: `node-${node}`,
    cluster: 'self',
  });
  const places = replicas === 2 ? [site(0), site(1)] : [site(0), site(1), site(0, 3), site(1, 4)];
  return {
    ...DRBD,
    product: 'DRBD protocol C',
    name: `DRBD protocol C, ${replicas} replicas ${across(spread)}`,
    synchronous: true,
    recipe: { kind: 'drbd', protocol: 'C', spread, replicas },
    refusal: tooFewZones(spread, setting),
    facts: () => ({ ...mirroredOn(places, { witness: site(2) }), recovery: FENCED }),
    costs: () => [
      pricing.volumes('Storage replicas', replicas - 1),
      pricing.line('Storage servers', 'standby', 1),
      pricing.line('Witnesses and key-value store', 'voter', 1),
      ...pricing.transfer(spread, replicas / 2),
    ],
    loss: () => measuredLoss(measuredLosses, { protocol: 'C' }, rttMs) ?? synchronousLoss(workload, rttMs),
  };
}

/** Protocol A to `spread`, and optionally protocol C nearer home. */
function drbdAsynchronous(spread: Spread, local: Spread | undefined, setting: Setting): BlockType {
  const { workload, pricing, measuredLosses } = setting;
  const near = local && drbdSynchronous(local, 2, setting);
  const far = { ...placeOf(1, spread, setting), node: 'node-5', cluster: 'self' };
  return {
    ...DRBD,
    product: 'DRBD protocol A',
    name: local
      ? `DRBD protocol C ${across(local)} and A ${across(spread)}`
      : `DRBD protocol A ${across(spread)}`,
    synchronous: !!near,
    recipe: { kind: 'drbd', protocol: 'A', spread, replicas: near ? 3 : 2, local },
    refusal: tooFewZones(local ?? spread, setting),
    facts(pace, moment) {
      const home = near?.facts(pace, moment, false);
      return {
        ...home,
        copies: mirror(far, { lagSeconds: workload.replicaLagSeconds }),
        recovery: { ...home?.recovery, ...BY_HAND },
      };
    },
    costs: (pace) => [
      ...(near?.costs(pace) ?? []),
      pricing.volumes('Storage replicas', 1),
      pricing.line('Storage servers', 'standby', 1),
      ...pricing.transfer(spread),
    ],
    loss: (pace) =>
      combinedLoss([
        measuredLoss(measuredLosses, { protocol: 'A' }, roundTripTo(spread, setting)) ??
          ASYNCHRONOUS_STORAGE_LOSS,
        ...(near ? [near.loss(pace)] : []),
      ]),
  };
}

function ceph(spread: Spread, { stretched = false, mirrored = false }, setting: Setting): BlockType {
  const { site, workload, pricing } = setting;
  const rttMs = roundTripTo(spread, setting);
  const [home, second] = [placeOf(0, spread, setting), placeOf(1, spread, setting)];
  const places = stretched
    ? [home, second, { ...home, node: 'node-3' }, { ...second, node: 'node-4' }]
    : placesOf(3, spread, setting);
  const layout = stretched ? 'Stretched Ceph over two zones' : `Ceph, 3 replicas ${across(spread)}`;
  const ownServers = site.installed.includes('Ceph') ? 0 : places.length;
  return {
    ...STORAGE,
    product: mirrored ? 'Ceph RBD mirroring' : stretched ? 'Stretched Ceph' : 'Ceph',
    name: mirrored ? `${layout}, with RBD mirroring` : layout,
    synchronous: !mirrored || spread !== 'node',
    recipe: { kind: 'ceph', spread, replicas: places.length, stretched, mirrored },
    installs: 'Ceph',
    refusal:
      rttMs > STRETCHED_CEPH_MOST_RTT_MS
        ? `It needs a round trip of ${STRETCHED_CEPH_MOST_RTT_MS} ms at most, and the round trip ${across(spread)} is ${rttMs} ms.`
        : tooFewZones(spread, setting, stretched ? 2 : 3),
    cadence: mirrored
      ? {
          leastSeconds: 180,
          limit: 'mirror snapshots are taken 3 minutes apart at best',
          delaySeconds: (interval) => 30 + changesTake(setting, interval, 50),
        }
      : undefined,
    burden: { parts: ['Rook and Ceph', ...(mirrored ? ['A second Ceph cluster'] : [])], skills: ['Ceph'] },
    facts: (pace, moment) => ({
      ...mirroredOn(places, { witness: stretched ? placeOf(2, spread, setting) : undefined, floor: 2 }),
      ...(mirrored && {
        copies: mirror(placeOf(1, 'region', setting), periodicLag(pace, moment)),
        recovery: BY_HAND,
      }),
    }),
    costs: () => [
      pricing.volumes('Storage replicas', places.length - 1 + (mirrored ? 3 : 0)),
      pricing.line('Storage servers', 'standby', ownServers + (mirrored ? 3 : 0)),
      pricing.line('Witnesses and key-value store', 'voter', stretched ? 1 : 0),
      ...pricing.transfer(spread, 2),
      ...(mirrored ? pricing.transfer('region') : []),
    ],
    // A write goes to the first replica, and from there to the others.
    loss: () =>
      combinedLoss([
        synchronousLoss(workload, 2 * rttMs),
        ...(mirrored ? [backgroundLoss('Mirroring')] : []),
      ]),
  };
}

export function storageBlocks(setting: Setting): BlockType[] {
  if (setting.workload.engine === 'yugabytedb') return [];
  return [
    regionalDisk(setting),
    portworxMetro('region', setting),
    portworxMetro('zone', setting),
    portworxAsync(setting),
    drbdSynchronous('node', 2, setting),
    drbdSynchronous('zone', 2, setting),
    drbdSynchronous('zone', 4, setting),
    drbdSynchronous('region', 2, setting),
    drbdAsynchronous('zone', undefined, setting),
    drbdAsynchronous('region', undefined, setting),
    drbdAsynchronous('region', 'zone', setting),
    ceph('node', {}, setting),
    ceph('zone', {}, setting),
    ceph('zone', { stretched: true }, setting),
    ceph('node', { mirrored: true }, setting),
    ceph('zone', { mirrored: true }, setting),
  ];
}
