export const TOOLS = [
  'pgbench',
  'ysql_bench',
  'sysbench',
  'fio',
  'kubestr',
  'dbench',
  'bonnie++',
  'rtt',
] as const;
export type Tool = (typeof TOOLS)[number];

/** In plain units, whatever the tool printed. A figure that was not measured is left out. */
export interface Metrics {
  tps?: number;
  queriesPerSecond?: number;
  readIops?: number;
  writeIops?: number;
  readBytesPerSecond?: number;
  writeBytesPerSecond?: number;
  /** For `rtt`, these are the round trip. */
  latencyAvgMs?: number;
  latencyMinMs?: number;
  latencyP95Ms?: number;
  latencyP99Ms?: number;
  latencyMaxMs?: number;
  latencyStddevMs?: number;
  fsyncAvgMs?: number;
  fsyncP99Ms?: number;
  durationSeconds?: number;
  transactions?: number;
  failedTransactions?: number;
  skippedTransactions?: number;
  overLimitTransactions?: number;
}

/** One progress line. */
export interface Progress {
  seconds: number;
  tps: number;
  latencyAvgMs?: number;
}

/** One run, as its tool's output tells it. */
export interface Measurement {
  tool: Tool;
  version?: string;
  /** Why the run did not finish. Such a run enters no comparison. */
  incomplete?: string;
  metrics: Metrics;
  /** fio's jobs, Kubestr's tests, pgbench's scripts. */
  jobs: { name: string; metrics: Metrics }[];
  /**
   * What was asked of the tool, never what it measured: runs that differ here are not alike.
   * Shared names: `clients`, `threads`, `scale`, `script`, `duration`, `blockSize`, `ioDepth`, `pattern`.
   */
  settings: Record<string, string>;
  progress: Progress[];
  statements: { statement: string; latencyAvgMs: number }[];
}
