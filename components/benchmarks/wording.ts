import { formatBytes } from '@/components/format/quantity';
import type { RunContext } from '@/server/benchmarks/context';
import type { Metrics, TOOLS } from '@/server/benchmarks/measurement';
import type { Regression, RunRow } from '@/server/benchmarks/views';
import { formatDuration } from '@/server/model/duration';

export type Metric = keyof Metrics;

export const TOOL_NAMES: typeof TOOLS = [
  'pgbench',
  'ysql_bench',
  'sysbench',
  'fio',
  'kubestr',
  'dbench',
  'bonnie++',
  'rtt',
];

export function formatNumber(value: number): string {
  return value.toLocaleString(
    'en',
    Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 },
  );
}

const inUnit =
  (unit: string) =>
  (value: number): string =>
    `${formatNumber(value)}\u00a0${unit}`;
const milliseconds = inUnit('ms');
const bandwidth = (bytes: number): string => `${formatBytes(bytes)}/s`.replace(' ', '\u00a0');

export const METRICS: Record<Metric, { label: string; format: (value: number) => string }> = {
  tps: { label: 'Throughput', format: inUnit('tps') },
  queriesPerSecond: { label: 'Queries a second', format: formatNumber },
  readIops: { label: 'Reads', format: inUnit('IOPS') },
  writeIops: { label: 'Writes', format: inUnit('IOPS') },
  readBytesPerSecond: { label: 'Read bandwidth', format: bandwidth },
  writeBytesPerSecond: { label: 'Write bandwidth', format: bandwidth },
  latencyAvgMs: { label: 'Mean latency', format: milliseconds },
  latencyMinMs: { label: 'Lowest latency', format: milliseconds },
  latencyP95Ms: { label: 'p95 latency', format: milliseconds },
  latencyP99Ms: { label: 'p99 latency', format: milliseconds },
  latencyMaxMs: { label: 'Highest latency', format: milliseconds },
  latencyStddevMs: { label: 'Latency deviation', format: milliseconds },
  fsyncAvgMs: { label: 'Mean fsync', format: milliseconds },
  fsyncP99Ms: { label: 'p99 fsync', format: milliseconds },
  durationSeconds: { label: 'Duration', format: formatDuration },
  transactions: { label: 'Transactions', format: formatNumber },
  failedTransactions: { label: 'Failed', format: formatNumber },
  skippedTransactions: { label: 'Skipped', format: formatNumber },
  overLimitTransactions: { label: 'Over the latency limit', format: formatNumber },
};

/** The metrics that any of `measured` holds, in reading order. */
export function metricsIn(...measured: Metrics[]): Metric[] {
  return (Object.keys(METRICS) as Metric[]).filter((metric) =>
    measured.some((metrics) => metrics[metric] !== undefined),
  );
}

export function formatMetric(metrics: Metrics, metric: Metric): string {
  const value = metrics[metric];
  return value === undefined ? '–' : METRICS[metric].format(value);
}

export function describeThroughput(metrics: Metrics): string {
  if (metrics.tps !== undefined) return formatMetric(metrics, 'tps');
  const [read, write]: [Metric, Metric] =
    (metrics.readIops ?? metrics.writeIops) === undefined
      ? ['readBytesPerSecond', 'writeBytesPerSecond']
      : ['readIops', 'writeIops'];
  return (
    [read, write]
      .filter((metric) => metrics[metric] !== undefined)
      .map((metric) => `${formatMetric(metrics, metric)}\u00a0${metric === read ? 'read' : 'write'}`)
      .join(', ') || '–'
  );
}

/** A fraction as "−37%" or "+1.8%". A loss short of everything never reads as −100%. */
export function formatChange(change: number): string {
  const percent = Math.abs(change) * 100;
  const digits = percent < 9.95 ? 1 : 0;
  const size =
    change < -0.99 && change > -1 ? Math.floor(percent * 10) / 10 : Number(percent.toFixed(digits));
  return size === 0 ? '0%' : `${change < 0 ? '−' : '+'}${size.toLocaleString('en')}%`;
}

export function nameOfRun({ label, tool }: Pick<RunRow, 'label' | 'tool'>): string {
  return label ?? `${tool} run`;
}

export function describeRegression({ metric, change, earlier, earlierRuns }: Regression): string {
  const { label, format } = METRICS[metric];
  const runs = earlierRuns === 1 ? 'the earlier run' : `${earlierRuns} earlier runs`;
  return `${label} ${formatChange(change)} against ${format(earlier)} in ${runs} on this storage class.`;
}

interface ContextWording {
  label: string;
  hint?: string;
  /** How a value reads with no label beside it. */
  phrase: (value: string) => string;
}

const plural =
  (noun: string) =>
  (count: string): string =>
    `${count} ${noun}${count === '1' ? '' : 's'}`;

export const CONTEXT: Record<keyof RunContext, ContextWording> = {
  storageClass: { label: 'Storage class', phrase: String },
  replicas: { label: 'Replicas', hint: 'The primary included.', phrase: plural('replica') },
  protocol: { label: 'Protocol', hint: 'Such as DRBD’s C.', phrase: (name) => `protocol ${name}` },
  synchronousCommit: { label: 'synchronous_commit', phrase: (level) => `commit ${level}` },
  snapshots: { label: 'Snapshots', hint: 'Such as every 5 min.', phrase: (when) => `snapshots: ${when}` },
  clients: { label: 'Clients', phrase: plural('client') },
  workloads: { label: 'Workloads', hint: 'How many ran side by side.', phrase: plural('workload') },
  rttMs: {
    label: 'Round trip (ms)',
    hint: 'To the replica.',
    phrase: (ms) => `${milliseconds(Number(ms))} round trip`,
  },
  link: { label: 'Link', hint: 'Such as zone or region.', phrase: (link) => `${link} link` },
};
export const CONTEXT_KEYS = Object.keys(CONTEXT) as (keyof RunContext)[];

export function describeContext(context: RunContext): string {
  return CONTEXT_KEYS.filter((key) => context[key] !== undefined)
    .map((key) => CONTEXT[key].phrase(String(context[key])))
    .join(' · ');
}

/** A context key by its label, and a tool's setting as words: `queryMode` is "Query mode". */
export function nameOfKey(key: string): string {
  if (Object.hasOwn(CONTEXT, key)) return CONTEXT[key as keyof RunContext].label;
  const words = key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1).replace(/^o /, '/O ');
}
