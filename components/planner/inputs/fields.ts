import { formatBytes } from '@/components/format/quantity';
import { formatDuration } from '@/server/model/duration';
import { SCENARIOS, type Scenario } from '@/server/model/vocabulary';
import type { PlanInputs, Provider } from '@/server/planner/inputs';

export interface InputField {
  /** Its place in the request, by which the server names a fault. */
  path: string;
  urlKey?: string;
  label: string;
  hint?: string;
  choices?: Record<string, string>;
  show?: (value: number) => string;
}

export const PROVIDER_LABELS: Record<Provider, string> = {
  aws: 'AWS',
  gcp: 'Google Cloud',
  azure: 'Azure',
  'on-prem': 'On premises',
};

const ENGINE_LABELS: Record<PlanInputs['workload']['engine'], string> = {
  postgresql: 'PostgreSQL',
  mysql: 'MySQL or MariaDB',
  yugabytedb: 'YugabyteDB',
  volume: 'Any volume',
};

export const YES_OR_NO = { false: 'No', true: 'Yes' };

const number = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : 0 });
const gib = (value: number): string => formatBytes(value * 1024 ** 3);
const ms = (value: number): string => `${number(value)} ms`;
const show = formatDuration;

export const WORKLOAD_FIELDS: InputField[] = [
  { path: 'workload.engine', urlKey: 'engine', label: 'Engine', choices: ENGINE_LABELS },
  { path: 'workload.sizeGiB', urlKey: 'size', label: 'Size', show: gib },
  { path: 'workload.changeGiBPerDay', urlKey: 'change', label: 'Daily change', show: gib },
  { path: 'workload.tps', urlKey: 'tps', label: 'Peak commits/s' },
];

export const SITE_FIELDS: InputField[] = [
  { path: 'site.provider', urlKey: 'provider', label: 'Provider', choices: PROVIDER_LABELS },
  { path: 'site.zones', urlKey: 'zones', label: 'Zones' },
  { path: 'site.zoneRttMs', urlKey: 'zoneRtt', label: 'Zone round trip', show: ms },
  { path: 'site.regionRttMs', urlKey: 'regionRtt', label: 'Region round trip', show: ms },
];

export const FOLDED_FIELDS: Record<string, InputField[]> = {
  'More about the workload': [
    { path: 'workload.clients', urlKey: 'clients', label: 'Writers at once' },
    { path: 'workload.hotRows', urlKey: 'hotRows', label: 'Hot rows', hint: 'That most commits update.' },
    {
      path: 'workload.canChangeApplication',
      urlKey: 'canChange',
      label: 'App can change',
      choices: YES_OR_NO,
      hint: 'To write to a log first.',
    },
    {
      path: 'workload.syncRttMs',
      urlKey: 'syncRtt',
      label: 'Replica round trip',
      show: ms,
      hint: 'If commits wait for one now.',
    },
    { path: 'workload.flushMs', urlKey: 'flush', label: 'Replica flush', show: ms },
    { path: 'workload.replicaLagSeconds', urlKey: 'lag', label: 'Replica lag', show },
    { path: 'workload.snapshotSeconds', urlKey: 'snapshot', label: 'A snapshot takes', show },
    { path: 'workload.exportSeconds', urlKey: 'export', label: 'An export takes', show },
    {
      path: 'workload.restoreMiBPerSecond',
      urlKey: 'restore',
      label: 'Restore rate',
      show: (value) => `${number(value)} MiB/s`,
    },
  ],
  'More about the site': [
    {
      path: 'site.disk',
      urlKey: 'disk',
      label: 'Disk today',
      choices: { provider: 'Cloud disk', local: 'Local disk', software: 'In-cluster storage' },
    },
    { path: 'site.sitesAreRegions', urlKey: 'metro', label: 'Metro sites are regions', choices: YES_OR_NO },
  ],
  'Recovery and stakes': [
    { path: 'reachSeconds', urlKey: 'reach', label: 'Go back as far as', show, hint: 'Such as 7 d.' },
    {
      path: 'responseSeconds',
      urlKey: 'response',
      label: 'Time to decide',
      show,
      hint: 'For a person to act.',
    },
    { path: 'stakes.perHourDown', urlKey: 'hourDown', label: 'Cost of an hour down' },
    { path: 'stakes.perHourLost', urlKey: 'hourLost', label: 'Cost of an hour’s data' },
  ],
};

export const INSTALLED = 'site.installed';

export const targetPath = (scenario: Scenario, objective: 'rpo' | 'rto'): string =>
  `targets.${scenario}.${objective}Seconds`;
export const frequencyPath = (scenario: Scenario): string => `stakes.timesPerYear.${scenario}`;

export const TARGET_PATHS = SCENARIOS.flatMap((scenario) => [
  targetPath(scenario, 'rpo'),
  targetPath(scenario, 'rto'),
]);

export const FIELDS = [...WORKLOAD_FIELDS, ...SITE_FIELDS, ...Object.values(FOLDED_FIELDS).flat()];

export const URL_KEYS: Record<string, string> = Object.fromEntries([
  ['workloadId', 'workload'],
  [INSTALLED, 'installed'],
  ...FIELDS.map(({ path, urlKey }) => [path, urlKey ?? path]),
  ...SCENARIOS.flatMap((scenario) => [
    [targetPath(scenario, 'rpo'), `rpo.${scenario}`],
    [targetPath(scenario, 'rto'), `rto.${scenario}`],
    [frequencyPath(scenario), `perYear.${scenario}`],
  ]),
]);

export function valueAt(inputs: object | undefined, path: string): unknown {
  return path
    .split('.')
    .reduce<unknown>((part, key) => (part as Record<string, unknown> | undefined)?.[key], inputs);
}

/** The value that the planner used, in words. */
export function describeInput(
  { path, choices, show = number }: InputField,
  inputs: PlanInputs | undefined,
): string | undefined {
  const value = valueAt(inputs, path);
  return typeof value === 'number' ? show(value) : choices?.[String(value)];
}
