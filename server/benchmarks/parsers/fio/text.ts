import type { Metrics } from '../../measurement';
import { JOB_LIMIT, refuseOver } from '../limits';
import { CUT_SHORT, draftRuns, type Draft, type Line, type Reader, type Rule } from '../reader';
import { milliseconds, scaled } from '../units';
import { lastReports } from './interim';
import {
  addJobs,
  INTERRUPTED,
  rates,
  SIGNAL,
  TERSE,
  type Direction,
  type Job,
  type JobOptions,
} from './jobs';

interface State {
  options: JobOptions[];
  /** Groups that were announced or began to report, and have no closing status yet. */
  awaited: Set<number>;
  /** The run's first lines are here, so its last should be too. */
  started?: boolean;
  jobs: Job[];
  /** The closing status alone gives each group's bandwidth. */
  statuses: Job[];
  directions: Set<string>;
  part?: Metrics;
  percentiles?: { of: string; unit: string };
  firstResultAt?: number;
  last?: { pid: string; date: string };
}

const [OPTIONS, BANNER, STARTING, RESULTS, STATUS] = [0, 1, 2, 3, 4];

/** A new KiB or an old KB is 1024 bytes. Only fio 3 with `kb_base=1000` leads with powers of ten. */
const bandwidth = (text: string, old: boolean): number =>
  scaled(text, old || /iB|ibit/.test(text) ? 1024 : 1000) / (text.endsWith('bit') ? 8 : 1);

function beginDirection(
  { state }: Draft<State>,
  direction: string,
  iops: string,
  bytes: number,
  ms: string,
): void {
  if (state.jobs.length === 0) state.jobs.push({ name: 'job', group: 0, parts: [] });
  state.directions.add(direction);
  state.percentiles = undefined;
  state.part = undefined;
  if (direction === 'trim') return;
  state.part = rates(direction as Direction, scaled(iops, 1000), bytes);
  if (ms) state.part.durationSeconds = Number(ms) / 1000;
  state.jobs.at(-1)?.parts.push(state.part);
}

/** Excerpts often keep just the line with the IOPS, once for each run. */
const repeatsDirection: Rule<State>['startsRun'] = ({ state }, [direction]) =>
  state.directions.has(direction);

const RULES: Rule<State>[] = [
  {
    pattern: /^.{1,200}?: \(g=(\d+)\): rw=(\w+), bs=(?:\(R\) )?([\d.]+\w*)-(?:.{0,200}iodepth=(\d+))?/,
    stage: OPTIONS,
    repeats: true,
    read({ state }, [group, pattern, blockSize, ioDepth]) {
      state.options.push({ pattern, blockSize, ioDepth });
      state.awaited.add(Number(group));
      state.started = true;
    },
  },
  {
    pattern: /^fio[- ](\d+\.\d[\w.-]*)$/,
    stage: BANNER,
    read: ({ run }, [version]) => (run.version = version),
  },
  {
    pattern: /^Starting \d+ (?:process|thread)(?:es|s)?(?: and \d+ \w+)?$/,
    stage: STARTING,
    read: ({ state }) => (state.started = true),
  },
  {
    pattern: SIGNAL,
    read({ run, state }) {
      if (state.statuses.length === 0) run.incomplete = INTERRUPTED;
    },
  },
  {
    pattern: /^(.{1,200}?): \(groupid=(\d+), jobs=\d+\): err= ?(\d+)(?:.*?pid=(\d+): (.*))?/,
    stage: RESULTS,
    repeats: true,
    // Excerpts of separate runs must not be summed. One run's jobs share a date, and differ in process.
    startsRun: ({ state: { started, last } }, [, , , pid, date]) =>
      !started && last !== undefined && (last.date !== date || last.pid === pid),
    read({ state }, [name, group, error, pid, date], { at }) {
      state.last = { pid, date };
      // A status line that was never ended may run into the name.
      state.jobs.push({
        name: name.replace(/^Jobs: .*\] ?/, ''),
        group: Number(group),
        error: Number(error),
        parts: [],
      });
      state.awaited.add(Number(group));
      state.directions.clear();
      state.part = undefined;
      state.firstResultAt ??= at;
    },
  },
  {
    pattern: /^(read|write|trim) ?: IOPS=([\d.]+[kM]?), BW=([\d.]+\w{1,5})\/s(?:.{0,60}\/(\d+)msec)?/,
    stage: RESULTS,
    repeats: true,
    startsRun: repeatsDirection,
    read: (draft, [direction, iops, bw, ms]) =>
      beginDirection(draft, direction, iops, bandwidth(bw, false), ms),
  },
  {
    pattern:
      /^(read|write|trim) ?: io=[^,]+, bw=([\d.]+ ?\w{1,3}) ?\/s, iops=([\d.]+[kKM]?) ?, runt= ?(\d+)msec/,
    stage: RESULTS,
    repeats: true,
    startsRun: repeatsDirection,
    read: (draft, [direction, bw, iops, ms]) =>
      beginDirection(draft, direction, iops, bandwidth(bw, true), ms),
  },
  {
    pattern:
      /^(lat|sync) \((\w+)\): min= ?([\d.]+\w?) ?, max= ?([\d.]+\w?) ?, avg= ?([\d.]+), stdev= ?([\d.]+)/,
    read({ state }, [kind, unit, min, max, mean, deviation]) {
      if (kind === 'sync') {
        state.part = { fsyncAvgMs: milliseconds(mean, unit) };
        state.jobs.at(-1)?.parts.push(state.part);
      } else if (state.part) {
        state.part.latencyMinMs = milliseconds(min, unit);
        state.part.latencyMaxMs = milliseconds(max, unit);
        state.part.latencyAvgMs = milliseconds(mean, unit);
        state.part.latencyStddevMs = milliseconds(deviation, unit);
      }
    },
  },
  {
    pattern: /^(\w{3,4}) percentiles \((\w+)\):/,
    read: ({ state }, [of, unit]) => (state.percentiles = { of, unit }),
  },
  {
    pattern: /^\| ?\d+\.\d+th=/,
    read({ state: { part, percentiles } }, _, { text }) {
      if (!part || !percentiles || percentiles.of === 'slat') return;
      for (const [, rank, value = ''] of text.matchAll(/[ |](95|99)\.0+th=\[ ?(\d+)\]/g)) {
        const ms = milliseconds(value, percentiles.unit);
        if (percentiles.of !== 'sync') part[rank === '95' ? 'latencyP95Ms' : 'latencyP99Ms'] = ms;
        else if (rank === '99') part.fsyncP99Ms = ms;
      }
    },
  },
  {
    pattern: /^Run status group (\d+) \(all jobs\)/,
    stage: STATUS,
    repeats: true,
    startsRun: ({ state }, [group]) => Number(group) <= (state.statuses.at(-1)?.group ?? -1),
    read({ state }, [group]) {
      state.statuses.push({ name: `group ${group}`, group: Number(group), parts: [] });
      state.awaited.delete(Number(group));
    },
  },
  {
    pattern: /^(READ|WRITE): (?:bw=([\d.]+\w{1,5})|io=[^,]+, aggrb=([\d.]+\w{1,3}))\/s/,
    adjoins: true,
    read({ state }, [direction, current, old]) {
      const bytes = bandwidth(current || old, !current);
      state.statuses.at(-1)?.parts.push(rates(direction === 'READ' ? 'read' : 'write', undefined, bytes));
    },
  },
];

/** With several output formats, fio prints the exact ones between the text's heading and its results. */
function isAlsoExact({ at, state }: Draft<State>, exact: Line[]): boolean {
  const end = state.firstResultAt;
  return !!state.started && end !== undefined && exact.some((line) => line.at > at && line.at < end);
}

export const fioText: Reader = (lines) => {
  const newState = (): State => ({
    options: [],
    awaited: new Set(),
    jobs: [],
    statuses: [],
    directions: new Set(),
  });
  const drafts = draftRuns(lines, RULES, 'fio', newState);
  const exact = drafts.length > 0 ? lines.filter(({ text, json }) => json || TERSE.test(text)) : [];
  refuseOver(JOB_LIMIT, exact.length, 'jobs');
  const reports = drafts.filter((draft) => {
    const { run, state } = draft;
    const jobs = state.jobs.length > 0 ? state.jobs : state.statuses;
    if ((jobs.length === 0 && state.options.length === 0) || isAlsoExact(draft, exact)) return false;
    const unreported =
      state.jobs.some(({ parts, error }) => parts.length === 0 && !error) && state.awaited.size > 0;
    if (unreported || (state.started && state.awaited.size > 0)) run.incomplete ??= CUT_SHORT;
    addJobs(run, jobs, state.options);
    return true;
  });
  return lastReports(
    reports.map(({ at, run, state }) => ({
      at,
      run,
      clock: Date.parse(`${state.last?.date} UTC`) / 1000,
      first: state.started,
    })),
    2,
  );
};
