import { z } from 'zod';
import { SCENARIOS } from '../model/vocabulary';
import { amount, COUNT, duration, GIB, MILLISECONDS } from './typed-values';

export const ENGINES = ['postgresql', 'mysql', 'yugabytedb', 'volume'] as const;
export const PROVIDERS = ['aws', 'gcp', 'azure', 'on-prem'] as const;
export type Provider = (typeof PROVIDERS)[number];

/** What a cluster may already run. It costs nothing more, and is preferred to its rivals. */
export const INSTALLABLE = [
  'Velero',
  'Kasten',
  'CloudNativePG',
  'Crunchy',
  'Patroni',
  'LINSTOR',
  'Portworx',
  'Ceph',
  'Kafka',
] as const;
export type Installable = (typeof INSTALLABLE)[number];

const DAY = 86_400;
const YEAR = 365 * DAY;
const money = amount(COUNT, '5,000', { most: 1e12 });
const roundTrip = amount(MILLISECONDS, '1.5 ms', { most: 2000 });

const workload = z.object({
  engine: z.enum(ENGINES),
  sizeGiB: amount(GIB, '200 GiB', { least: 0.001, most: 1024 ** 2 }),
  changeGiBPerDay: amount(GIB, '20 GiB', { most: 1024 ** 2 }),
  tps: amount(COUNT, '800', { most: 1e7 }).describe(
    'Commits a second that the clients reach when they never pause.',
  ),
  clients: amount(COUNT, '16', { least: 1, most: 1e5 }).describe('How many write at once.'),
  canChangeApplication: z.boolean(),
  hotRows: amount(COUNT, '4', { most: 1e9 })
    .describe('Rows that nearly every commit updates; 0 for none.')
    .optional(),
  syncRttMs: roundTrip
    .describe('Set if tps was measured with a synchronous replica this far away.')
    .optional(),
  flushMs: amount(MILLISECONDS, '0.6 ms', { most: 1000 }).describe("A replica's own flush."),
  replicaLagSeconds: duration({ least: 0.001, most: DAY }).describe(
    'The lag of an asynchronous replica that keeps up.',
  ),
  snapshotSeconds: duration({ most: 7 * DAY })
    .describe('Until a snapshot is usable.')
    .optional(),
  exportSeconds: duration({ most: 7 * DAY })
    .describe('Until an export is usable.')
    .optional(),
  restoreMiBPerSecond: amount({ 'mib/s': 1, 'mb/s': 1, 'gib/s': 1024, 'gb/s': 1024 }, '150 MiB/s', {
    least: 0.1,
    most: 1e6,
  }).optional(),
});

const site = z.object({
  provider: z.enum(PROVIDERS),
  zoneRttMs: roundTrip,
  regionRttMs: roundTrip,
  zones: amount(COUNT, '3', { least: 1, most: 100 }).describe(
    'How many zones or data centres the region has.',
  ),
  sitesAreRegions: z
    .boolean()
    .describe("Whether Portworx Metro DR's nearby sites count as separate regions."),
  disk: z
    .enum(['provider', 'local', 'software'])
    .describe('What the volume is on today: a cloud disk, a local one, or storage that runs in the cluster.'),
  installed: z.array(z.enum(INSTALLABLE)).max(INSTALLABLE.length),
});

const targets = z.partialRecord(
  z.enum(SCENARIOS),
  // A misspelt figure must not pass as a target that is met.
  z.strictObject({
    rpoSeconds: duration({ most: 10 * YEAR }).optional(),
    rtoSeconds: duration({ most: 10 * YEAR }).optional(),
  }),
);

const stakes = z.object({
  perHourDown: money.default(0),
  perHourLost: money.default(0).describe('The cost of losing an hour of data.'),
  timesPerYear: z.partialRecord(z.enum(SCENARIOS), amount(COUNT, '0.2', { most: 1000 })).optional(),
});

const inputsSchema = z.object({
  workload,
  site,
  targets,
  reachSeconds: duration({ most: 10 * YEAR })
    .describe('How far back it must be possible to go.')
    .optional(),
  responseSeconds: duration({ most: 30 * DAY })
    .describe('How long a person takes to decide.')
    .optional(),
  stakes: stakes.optional(),
});

/** Any part may be left out. A monitored workload's own figures, and then assumptions, fill it in. */
export const planRequestSchema = inputsSchema
  .extend({ workloadId: z.guid(), workload: workload.partial(), site: site.partial() })
  .partial();

export type PlanRequest = z.output<typeof planRequestSchema>;
export type PlanInputs = z.output<typeof inputsSchema>;

/** By the path of each input, such as `workload.sizeGiB`. */
export type Origins = Record<string, 'given' | 'measured' | 'assumed'>;

export interface InputFault {
  field: string;
  message: string;
}

function defined<T extends object>(values: T | undefined): Partial<T> {
  return Object.fromEntries(
    Object.entries(values ?? {}).filter(([, value]) => value !== undefined),
  ) as Partial<T>;
}

/** What was given, over what was measured, over what is assumed. */
export function completeInputs(
  given: PlanRequest,
  measured: PlanRequest = {},
): { inputs: PlanInputs; origins: Origins } {
  const knownWorkload = { ...defined(measured.workload), ...defined(given.workload) };
  const knownSite = { ...defined(measured.site), ...defined(given.site) };
  const { sizeGiB = 100 } = knownWorkload;
  const { provider = 'aws', zoneRttMs = Math.min(1, knownSite.regionRttMs ?? 1) } = knownSite;
  const wanted = Object.entries(given.targets ?? measured.targets ?? {}).filter(
    ([, target]) => (target.rpoSeconds ?? target.rtoSeconds) !== undefined,
  );
  const inputs: PlanInputs = {
    workload: {
      ...{
        engine: 'volume',
        sizeGiB,
        changeGiBPerDay: sizeGiB / 20,
        tps: 500,
        clients: 16,
        canChangeApplication: false,
      },
      ...{ flushMs: 0.6, replicaLagSeconds: 5, ...knownWorkload },
    },
    site: {
      ...{
        provider,
        zoneRttMs,
        regionRttMs: Math.max(30, zoneRttMs),
        zones: 3,
        sitesAreRegions: false,
        installed: [],
      },
      ...{ disk: provider === 'on-prem' ? 'local' : 'provider', ...knownSite },
    },
    targets: Object.fromEntries(wanted),
    reachSeconds: given.reachSeconds ?? measured.reachSeconds,
    responseSeconds: given.responseSeconds ?? measured.responseSeconds,
    stakes: given.stakes,
  };
  const origins: Origins = {};
  for (const group of ['workload', 'site'] as const) {
    for (const key of Object.keys((group === 'site' ? site : workload).shape)) {
      const has = (request: PlanRequest): boolean => key in defined(request[group]);
      origins[`${group}.${key}`] = has(given) ? 'given' : has(measured) ? 'measured' : 'assumed';
    }
  }
  return { inputs, origins };
}

/** Values that are each sound, but can't all be true. */
export function contradictionIn(
  { workload, site, targets }: PlanInputs,
  origins: Origins,
): InputFault | undefined {
  if (Object.keys(targets).length === 0)
    return { field: 'targets', message: 'Give an RPO or RTO for at least one scenario.' };
  if (origins['workload.changeGiBPerDay'] === 'given' && workload.changeGiBPerDay > workload.sizeGiB * 1000) {
    return {
      field: 'workload.changeGiBPerDay',
      message: 'That would rewrite all the data over 1,000 times a day. Check the unit.',
    };
  }
  const given = (...paths: string[]): boolean => paths.every((path) => origins[path] === 'given');
  if (given('site.zoneRttMs', 'site.regionRttMs') && site.zoneRttMs > site.regionRttMs) {
    return {
      field: 'site.zoneRttMs',
      message: `Another zone can't be further away than another region (${site.regionRttMs} ms).`,
    };
  }
  const mostTps = (workload.clients * 1000) / (workload.syncRttMs ?? 0);
  if (given('workload.tps', 'workload.clients', 'workload.syncRttMs') && workload.tps > mostTps) {
    return {
      field: 'workload.tps',
      message: `If each commit waits ${workload.syncRttMs} ms, these clients reach ${Math.floor(mostTps)} a second at most.`,
    };
  }
  if (site.provider === 'on-prem' && site.disk === 'provider') {
    return { field: 'site.disk', message: 'There are no cloud disks on premises.' };
  }
  if (origins['site.zones'] === 'given' && !Number.isInteger(site.zones))
    return { field: 'site.zones', message: 'Give a whole number of zones.' };
  return undefined;
}
