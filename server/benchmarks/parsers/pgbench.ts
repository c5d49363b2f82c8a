import type { Progress } from '../measurement';
import {
  CUT_SHORT,
  draftRuns,
  metrics,
  setting,
  type Draft,
  type Line,
  type Reader,
  type Rule,
} from './reader';

interface State {
  intended?: number;
  /** The tps that leaves out connection time is the summary's last line. */
  summarised?: boolean;
  inStatements?: boolean;
}

const ABORTED = 'pgbench aborted the run, so its figures cover only a part of it.';
const STATEMENT_LIMIT = 1000;
const EPOCH_2001 = 1e9;
const COMMAND = /(?:^|[ /])(pgbench|ysql_bench)(?: [-$(]|$)/;

const [START, RUNNING, HEADING, SUMMARY, TPS, DETAIL] = [0, 1, 2, 3, 4, 5];

const ofScript =
  (name: 'latencyAvgMs' | 'latencyStddevMs' | 'failedTransactions'): Rule<State>['read'] =>
  ({ run }, [value]) => {
    const script = run.jobs.at(-1);
    if (script) script.metrics[name] = Number(value);
  };

/** 9.5 and earlier print the built-in's name bare, and web pages swallow the angle brackets. */
const scriptName = (text: string): string => text.replace(/^<?builtin: /, '').replace(/>$/, '');

const RULES: Rule<State>[] = [
  {
    pattern: /^(?:pgbench|ysql_bench) \((\d+(?:\.\d+|[a-z]+\d*)*)/,
    stage: START,
    read: ({ run }, [version]) => (run.version = version),
  },
  { pattern: /^starting vacuum\.\.\./, stage: START },
  {
    pattern: /^progress: ([\d.]+) s, ([\d.]+) tps(?:, lat ([\d.]+) ms)?/,
    stage: RUNNING,
    repeats: true,
    startsRun: ({ run }, [seconds]) => Number(seconds) < (run.progress.at(-1)?.seconds ?? 0),
    read({ run }, [seconds, tps, latency]) {
      // In a stall pgbench prints a latency of zero.
      run.progress.push({
        seconds: Number(seconds),
        tps: Number(tps),
        latencyAvgMs: Number(latency) || undefined,
      });
    },
  },
  {
    pattern: /^(?:\w+: (?:error|fatal): )?client \d+ (?:script \d+ )?aborted/i,
    stage: RUNNING,
    repeats: true,
    read: ({ run }) => (run.incomplete = ABORTED),
  },
  { pattern: /^(?:\w+: (?:error|fatal): )?Run was aborted/, read: ({ run }) => (run.incomplete = ABORTED) },
  {
    pattern: /^transaction type: ?(.*)/,
    stage: HEADING,
    read({ run }, [script]) {
      if (script) run.settings.script = scriptName(script);
    },
  },
  { pattern: /^scaling factor: (\d+)/, stage: SUMMARY, read: setting('scale') },
  { pattern: /^query mode: (\w+)/, stage: SUMMARY, read: setting('queryMode') },
  { pattern: /^number of clients: (\d+)/, stage: SUMMARY, read: setting('clients') },
  { pattern: /^number of threads: (\d+)/, adjoins: true, read: setting('threads') },
  { pattern: /^batch size: \d+$/, adjoins: true, read: ({ run }) => (run.tool = 'ysql_bench') },
  {
    pattern: /^number of transactions per client: (\d+)/,
    stage: SUMMARY,
    read: setting('transactionsPerClient'),
  },
  {
    pattern: /^duration: (\d+) s$/,
    stage: SUMMARY,
    read({ run }, [seconds]) {
      run.settings.duration = `${seconds} s`;
      run.metrics.durationSeconds = Number(seconds);
    },
  },
  {
    pattern: /^number of transactions actually processed: (\d+)(?:\/(\d+))?/,
    stage: SUMMARY,
    read({ run, state }, [done, intended]) {
      run.metrics.transactions = Number(done);
      state.intended = Number(intended);
    },
  },
  {
    pattern: /^number of (?:failed transactions|errors): (\d+)/,
    stage: SUMMARY,
    read: metrics('failedTransactions'),
  },
  { pattern: /^number of transactions skipped: (\d+)/, stage: SUMMARY, read: metrics('skippedTransactions') },
  {
    pattern: /^number of transactions above the ([\d.]+) ms latency limit: (\d+)(?:\/(\d+))? ?\(/,
    stage: SUMMARY,
    read({ run }, [limit, over, all]) {
      run.settings.latencyLimit = `${Number(limit)} ms`;
      run.metrics.overLimitTransactions = Number(over);
      if (all) run.metrics.transactions ??= Number(all);
    },
  },
  {
    pattern: /^latency average(?::| =) ([\d.]+) ms/,
    stage: SUMMARY,
    // 9.4 prints zero for a run with a fixed number of transactions.
    read: ({ run }, [ms]) => (run.metrics.latencyAvgMs = Number(ms) || undefined),
  },
  { pattern: /^latency stddev(?::| =) ([\d.]+) ms/, stage: SUMMARY, read: metrics('latencyStddevMs') },
  { pattern: /^tps = ([\d.]+) ?\(including connections/, stage: TPS, read: metrics('tps') },
  {
    pattern: /^tps = ([\d.]+) ?\((?:excluding connections|without initial|including reconnection)/,
    stage: TPS,
    read({ run, state }, [tps]) {
      run.metrics.tps = Number(tps);
      state.summarised = true;
    },
  },
  {
    pattern: /^SQL script \d+: (.+)/,
    stage: DETAIL,
    repeats: true,
    read: ({ run }, [name]) => run.jobs.push({ name: scriptName(name), metrics: {} }),
  },
  {
    pattern: /^[-•*] (\d+) transactions \([\d.]+% of total, tps = ([\d.]+)\)/,
    read({ run }, [count, tps]) {
      Object.assign(run.jobs.at(-1)?.metrics ?? {}, { transactions: Number(count), tps: Number(tps) });
    },
  },
  { pattern: /^[-•*] number of failed transactions: (\d+)/, read: ofScript('failedTransactions') },
  { pattern: /^[-•*] latency average = ([\d.]+) ms/, read: ofScript('latencyAvgMs') },
  { pattern: /^[-•*] latency stddev = ([\d.]+) ms/, read: ofScript('latencyStddevMs') },
  {
    pattern: /^(?:[-•*] )?statement latencies in milliseconds/,
    read: ({ state }) => (state.inStatements = true),
  },
  {
    pattern: /^(\d+\.\d{3,6}) (?:\d+ ){0,2}(.+)/,
    adjoins: true,
    read({ run, state }, [ms, statement]) {
      if (state.inStatements && run.statements.length < STATEMENT_LIMIT)
        run.statements.push({ statement, latencyAvgMs: Number(ms) });
    },
  },
];

/** `--progress-timestamp` prints the time of day. */
function fromStart(progress: Progress[]): Progress[] {
  const [first, second] = progress;
  if (!first || first.seconds < EPOCH_2001) return progress;
  const start = first.seconds - (second ? second.seconds - first.seconds : 0);
  return progress.map((point) => ({ ...point, seconds: Math.round((point.seconds - start) * 10) / 10 }));
}

function shortfall({ run, state }: Draft<State>): string | undefined {
  if (!state.summarised) return CUT_SHORT;
  const { transactions = 0, failedTransactions = 0, skippedTransactions = 0 } = run.metrics;
  if (transactions + failedTransactions + skippedTransactions < (state.intended ?? 0))
    return `Only ${transactions} of ${state.intended} transactions ran.`;
  return undefined;
}

const commandsIn = (lines: Line[]): { at: number; name: string }[] =>
  lines.flatMap(({ at, text }) => {
    const name = COMMAND.exec(text)?.[1];
    return name ? [{ at, name }] : [];
  });

const hasOutput = ({ run }: Draft<State>): boolean =>
  run.progress.length > 0 ||
  'script' in run.settings ||
  Object.keys(run.metrics).some((name) => name !== 'durationSeconds');

/** ysql_bench is a fork that prints nearly the same, so the last command or banner above a run names it. */
export const pgbench: Reader = (lines) => {
  const drafts = draftRuns<State>(lines, RULES, 'pgbench', () => ({}));
  const commands = drafts.length > 0 ? commandsIn(lines) : [];
  let next = 0;
  drafts.forEach((draft, index) => {
    const { run } = draft;
    while ((commands[next]?.at ?? Infinity) <= draft.at) next++;
    if (commands[next - 1]?.name === 'ysql_bench') run.tool = 'ysql_bench';
    // A log may put the errors, which went to another stream, after the summary that they belong to.
    const previous = drafts[index - 1];
    if (previous && run.incomplete && !run.version && !hasOutput(draft)) previous.run.incomplete = ABORTED;
    run.incomplete ??= shortfall(draft);
    run.progress = fromStart(run.progress);
    if (run.jobs.length > 1) run.settings.script = run.jobs.map(({ name }) => name).join(', ');
    // 9.6 and 10 list a lone script too, when they time statements.
    else run.jobs = [];
  });
  return drafts.filter(hasOutput);
};
