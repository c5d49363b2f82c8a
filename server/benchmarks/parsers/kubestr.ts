import { addJobs, rates, type Direction, type Job, type JobOptions } from './fio/jobs';
import { addFioDocument, DAMAGED_JSON } from './fio/json';
import { objectOf } from './json-documents';
import { CUT_SHORT, draftRuns, emptyRun, type Reader, type Rule } from './reader';

interface State {
  started?: boolean;
  /** The last figures were followed by another line, so they were not cut. */
  settled?: boolean;
  ended?: boolean;
  direction?: Direction;
  jobs: Job[];
  options: JobOptions[];
}

const DEFAULT_JOBS = ['read_iops', 'write_iops', 'read_bw', 'write_bw'];
const [RUNNING, HEADING, JOBS, END] = [0, 1, 2, 3];

const RULES: Rule<State>[] = [
  { pattern: /^Running FIO test \(/, stage: RUNNING, read: ({ state }) => (state.started = true) },
  { pattern: /^FIO version - /, stage: HEADING, read: ({ state }) => (state.started = true) },
  {
    pattern: /^JobName: ?(.*)/,
    stage: JOBS,
    repeats: true,
    startsRun: ({ state }, [name]) => !state.started && state.jobs[0]?.name === name,
    read({ state }, [name]) {
      // The text doesn't say which jobs ran at once. The default ones do.
      const group = DEFAULT_JOBS.includes(name) ? 0 : state.jobs.length + 1;
      state.jobs.push({ name: name || 'job', group, parts: [] });
      state.settled = false;
    },
  },
  {
    pattern: /^blocksize=(\S*) filesize=\S* iodepth=(\S*) rw=(\S*)/,
    read: ({ state }, [blockSize, ioDepth, pattern]) => state.options.push({ blockSize, ioDepth, pattern }),
  },
  {
    pattern: /^(read|write):$/,
    read: ({ state }, [direction]) => (state.direction = direction as Direction),
  },
  {
    pattern: /^IOPS=([\d.]+) BW\(KiB\/s\)=(\d+)/,
    adjoins: true,
    read({ state }, [iops, kib]) {
      if (state.direction)
        state.jobs.at(-1)?.parts.push(rates(state.direction, Number(iops), Number(kib) * 1024));
      state.settled = false;
    },
  },
  { pattern: /^(?:iops|bw\(KiB\/s\)): min=/, adjoins: true, read: ({ state }) => (state.settled = true) },
  {
    pattern: /^Disk stats \(read\/write\)/,
    adjoins: true,
    stage: END,
    read: ({ state }) => (state.ended = true),
  },
];

export const kubestrText: Reader = (lines) =>
  draftRuns<State>(lines, RULES, 'kubestr', () => ({ jobs: [], options: [] })).filter(({ run, state }) => {
    if (!state.started && state.options.length === 0) return false;
    if (!state.ended && (state.started || !state.settled)) run.incomplete = CUT_SHORT;
    addJobs(run, state.jobs, state.options);
    return true;
  });

export const kubestrJson: Reader = (lines) =>
  lines.flatMap(({ at, json }) => {
    if (json?.tool !== 'kubestr') return [];
    const run = emptyRun('kubestr');
    if (json.value === undefined) run.incomplete = DAMAGED_JSON;
    addFioDocument(run, objectOf(objectOf(objectOf(json.value).Raw).result));
    return [{ at, run }];
  });
