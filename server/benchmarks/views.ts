import type { Instant, Range } from '../model/vocabulary';
import type { RunContext } from './context';
import type { Measurement, Metrics, Tool } from './measurement';

export const THROUGHPUT_METRICS = [
  'tps',
  'readIops',
  'writeIops',
  'readBytesPerSecond',
  'writeBytesPerSecond',
] as const;
export const LATENCY_METRICS = ['latencyAvgMs', 'latencyP95Ms', 'latencyP99Ms', 'fsyncAvgMs'] as const;
export type ThroughputMetric = (typeof THROUGHPUT_METRICS)[number];
export type ComparedMetric = ThroughputMetric | (typeof LATENCY_METRICS)[number];

/** A figure that is worse than the same test gave earlier on the same storage class. */
export interface Regression {
  metric: ComparedMetric;
  /** As a fraction: -0.3 is 30% lower. */
  change: number;
  earlier: number;
  earlierRuns: number;
}

export interface RunRow {
  id: string;
  tool: Tool;
  label: string | null;
  experiment: string | null;
  round: number | null;
  ranAt: Instant;
  cluster: string | null;
  workload: { id: string; name: string } | null;
  /** Why the run did not finish. */
  incomplete: string | null;
  metrics: Metrics;
  context: RunContext;
  regressions: Regression[];
}

export interface RunPage {
  items: RunRow[];
  total: number;
  nextCursor: string | null;
}

/** Seconds into a run during which throughput all but stopped. */
export interface Stall {
  from: number;
  until: number;
}

export interface RunDetail
  extends RunRow, Pick<Measurement, 'version' | 'jobs' | 'settings' | 'progress' | 'statements'> {
  stalls: Stall[];
  /** The start of the raw text. `outputBytes` is the size of all of it. */
  output: string;
  outputBytes: number;
}

export interface MetricChange {
  metric: ComparedMetric;
  baseline: number;
  variant: number;
  /** Each run's own figure, to show the spread. */
  baselineValues: number[];
  variantValues: number[];
  /** As a fraction: -0.37 is 37% lower. */
  change: number;
  /** 95%. Null with too few runs. */
  interval: Range | null;
  verdict: 'too-few' | 'unclear' | 'better' | 'worse';
}

export interface Side {
  label: string;
  runIds: string[];
}

export interface Comparison {
  tool: Tool;
  baseline: Side;
  variant: Side;
  /** Runs were matched by round. */
  paired: boolean;
  /** The result in one sentence. */
  summary: string;
  /** The first is the headline. */
  changes: MetricChange[];
  /** The setting or context key that is being compared, if one is known. */
  compared: string | null;
  /** Every key on which the runs differ. All but `compared` are also in `warnings`. */
  differences: { key: string; baseline: string; variant: string }[];
  warnings: string[];
}

/** Runs made to be compared: each label against the baseline. */
export interface Experiment {
  name: string;
  ranAt: Instant;
  comparisons: Comparison[];
}

/** Throughput against number of workloads, a line for each storage class. */
export interface Scaling {
  metric: ThroughputMetric;
  tool: Tool;
  series: { name: string; points: { workloads: number; value: number; runs: number }[] }[];
  /** Where `overtaken` falls behind `leader`. `workloads` lies between two measured counts. */
  crossovers: { workloads: number; value: number; leader: string; overtaken: string }[];
}

/** A published result, to read beside one's own. */
export interface Reference {
  id: string;
  title: string;
  tools: Tool[];
  source: { publisher: string; title: string; url: string | null };
  setUp: string;
  /** `change` is against the first row, where that means something. */
  rows: { label: string; figure: string; change?: number }[];
  caveat: string;
}
