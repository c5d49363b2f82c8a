import { CUT_SHORT, draftRuns, metrics, setting, type Draft, type Reader, type Rule } from './reader';
import { scaled, sizeLabel } from './units';

interface State {
  started?: boolean;
  /** `other` is a test of CPU, memory or locks, which says nothing of storage. */
  test?: 'oltp' | 'fileio' | 'other';
  events?: number;
  /** Before 1.0, fileio prints totals and no rate for each direction. */
  operations?: [number, number];
  bytes?: [number, number];
}

const [BANNER, OPTIONS, RUNNING, RESULTS, GENERAL, LATENCY] = [0, 1, 2, 3, 4, 5];
const MIB = 2 ** 20;

const is =
  (test: State['test']): Rule<State>['read'] =>
  ({ state }) =>
    (state.test = test);

const latency = (label: string, name: Parameters<typeof metrics>[0]): Rule<State> => ({
  pattern: new RegExp(`^${label}: (\\d+\\.\\d\\d)(?:ms)?\`*$`),
  adjoins: true,
  read: metrics(name),
});

const fileRate = (pattern: RegExp, name: Parameters<typeof metrics>[0], unit: number): Rule<State> => ({
  pattern,
  stage: RESULTS,
  read({ run, state }, [rate]) {
    state.test = 'fileio';
    run.metrics[name] = Number(rate) * unit || undefined;
  },
});

const fileDirection = (direction: 'read' | 'write'): Rule<State> => ({
  pattern: new RegExp(`^${direction}: IOPS=([\\d.]+) ([\\d.]+) MiB/s`),
  stage: RESULTS,
  read({ run, state }, [iops, mebibytes]) {
    state.test = 'fileio';
    run.metrics[`${direction}Iops`] = Number(iops) || undefined;
    run.metrics[`${direction}BytesPerSecond`] = Number(mebibytes) * MIB || undefined;
  },
});

const RULES: Rule<State>[] = [
  {
    pattern: /^sysbench (\d+\.\d+(?:\.\d+)?)[\w.-]*(?::| \(using|$)/,
    stage: BANNER,
    read: ({ run }, [version]) => (run.version = version),
  },
  { pattern: /^Running the test with following options/, stage: OPTIONS },
  {
    pattern: /^Number of threads: (\d+)/,
    stage: OPTIONS,
    // Each thread is one connection.
    read: ({ run }, [count]) => Object.assign(run.settings, { threads: count, clients: count }),
  },
  { pattern: /^Target transaction rate: (\d+)/, read: setting('rate') },
  {
    pattern: /^Block size ([\d.]+\w*)/,
    read: ({ run }, [size]) => (run.settings.blockSize = sizeLabel(size)),
  },
  {
    pattern: /^([\d.]+\w{0,3}) total file size/,
    read: ({ run }, [size]) => (run.settings.size = sizeLabel(size)),
  },
  { pattern: /^Doing ((?:random|sequential) .{1,30}) test/, read: setting('pattern') },
  {
    pattern:
      /^(?:Prime numbers limit|CPU speed:|Running memory speed|Total operations: \d|Doing (?:CPU|memory|mutex|thread))/,
    stage: OPTIONS,
    repeats: true,
    read: is('other'),
  },
  { pattern: /^Threads started!/, stage: OPTIONS, read: ({ state }) => (state.started = true) },
  {
    pattern: /^\[ ?([\d.]+)s ?\] (?:thds|threads): \d+,? tps: ([\d.]+)[, ]/,
    stage: RUNNING,
    repeats: true,
    startsRun: ({ run }, [seconds]) => Number(seconds) < (run.progress.at(-1)?.seconds ?? 0),
    read: ({ run }, [seconds, tps]) => run.progress.push({ seconds: Number(seconds), tps: Number(tps) }),
  },
  {
    pattern: /^FATAL: /,
    read({ run }) {
      if (run.metrics.latencyMaxMs === undefined) run.incomplete = 'sysbench stopped with a fatal error.';
    },
  },
  {
    pattern: /^The --max-time limit has expired, forcing shutdown/,
    read: ({ run }) => (run.incomplete = 'sysbench was shut down with transactions unfinished.'),
  },
  { pattern: /^(?:SQL|OLTP test) statistics:/, stage: RESULTS, read: is('oltp') },
  {
    pattern: /^transactions: (\d+) \(([\d.]+) per sec/,
    stage: RESULTS,
    read: metrics('transactions', 'tps'),
  },
  {
    pattern: /^(?:queries|read\/write requests): \d+ \(([\d.]+) per sec/,
    stage: RESULTS,
    read: metrics('queriesPerSecond'),
  },
  { pattern: /^(?:ignored errors|deadlocks): (\d+) \(/, stage: RESULTS, read: metrics('failedTransactions') },
  fileRate(/^reads\/s: (\d+\.\d\d)/, 'readIops', 1),
  fileRate(/^writes\/s: (\d+\.\d\d)/, 'writeIops', 1),
  fileRate(/^read, MiB\/s: (\d+\.\d\d)/, 'readBytesPerSecond', MIB),
  fileRate(/^written, MiB\/s: (\d+\.\d\d)/, 'writeBytesPerSecond', MIB),
  fileDirection('read'),
  fileDirection('write'),
  {
    pattern: /^Operations performed: (\d+) reads?, (\d+) writes?,/i,
    stage: RESULTS,
    read({ state }, [reads, writes]) {
      state.test = 'fileio';
      state.operations = [Number(reads), Number(writes)];
    },
  },
  {
    pattern: /^Read (\S+) Written (\S+) Total transferred/,
    read: ({ state }, [read, written]) => (state.bytes = [scaled(read, 1024), scaled(written, 1024)]),
  },
  { pattern: /^(?:total time|time elapsed): (\d+\.\d+)s/, stage: GENERAL, read: metrics('durationSeconds') },
  {
    pattern: /^total number of events: (\d+)/,
    stage: GENERAL,
    read: ({ state }, [events]) => (state.events = Number(events)),
  },
  { pattern: /^(?:Latency \(ms\)|per-request statistics|response time):$/, stage: LATENCY },
  latency('min', 'latencyMinMs'),
  latency('avg', 'latencyAvgMs'),
  latency('max', 'latencyMaxMs'),
  latency('(?:approx\\. 95|95th) percentile', 'latencyP95Ms'),
  latency('(?:approx\\. 99|99th) percentile', 'latencyP99Ms'),
];

function deriveRates({ run: { metrics }, state }: Draft<State>): void {
  const seconds = metrics.durationSeconds;
  if (!seconds) return;
  const perSecond = (total = 0): number | undefined => total / seconds || undefined;
  if (state.operations) {
    [metrics.readIops, metrics.writeIops] = state.operations.map(perSecond);
    [metrics.readBytesPerSecond, metrics.writeBytesPerSecond] = (state.bytes ?? []).map(perSecond);
  } else if (state.test !== 'fileio' && state.events !== undefined) {
    metrics.tps ??= state.events / seconds;
    metrics.transactions ??= state.events;
  }
}

export const sysbench: Reader = (lines) =>
  draftRuns<State>(lines, RULES, 'sysbench', () => ({})).filter((draft) => {
    const { run, state } = draft;
    const printedTps = run.metrics.tps !== undefined;
    const ended = run.metrics.latencyMaxMs !== undefined;
    // The tests of threads and mutexes print nothing of their own between start and statistics.
    if (state.test === 'other' || (state.started && ended && !state.test && !printedTps)) return false;
    deriveRates(draft);
    const { tps, readIops, writeIops } = run.metrics;
    const hasRate = (tps ?? readIops ?? writeIops) !== undefined;
    const begun = state.started || run.progress.length > 0;
    if (!hasRate || !(ended || (printedTps && !begun))) run.incomplete ??= CUT_SHORT;
    // With --percentile=0 or a fast disk, zero stands for a latency too small to print.
    for (const name of ['latencyAvgMs', 'latencyP95Ms', 'latencyP99Ms'] as const)
      run.metrics[name] ||= undefined;
    return hasRate || begun;
  });
