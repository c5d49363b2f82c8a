import type { Metrics } from '../measurement';
import { CUT_SHORT, draftRuns, type Draft, type Reader, type Rule } from './reader';
import { scaled, sizeLabel } from './units';

interface State {
  /** Whether the rates can be trusted to be whole and in their columns. */
  whole?: boolean;
  hasRow?: boolean;
}

const [WORKING, HEADING, COLUMNS, CSV] = [0, 1, 2, 3];
const CELL = /^(?:\+{3,5}|\d+(?:\.\d+)?[kmg]?)$/;

/** Places of the size and the two block rates, and the number of fields. */
const CSV_LAYOUTS = {
  '1.03': { size: 1, write: 4, read: 10, length: 27 },
  '1.96': { size: 5, write: 9, read: 15, length: 48 },
  '1.98': { size: 5, write: 11, read: 17, length: 50 },
};

/** A bare number is KiB a second. `+++++` means too fast to measure. */
const rate = (cell = ''): number | undefined =>
  scaled(/\d$/.test(cell) ? `${cell}k` : cell, 1024) || undefined;

const blockRates = (read?: string, write?: string): Metrics => ({
  readBytesPerSecond: rate(read),
  writeBytesPerSecond: rate(write),
});

function readRow({ run, state }: Draft<State>, row: string): void {
  const words = row.split(' ');
  const size = words.findLastIndex((word) => !CELL.test(word));
  const cells = words.slice(size + 1);
  // `-f` leaves out the four per-character cells. A cut row is as short, until a later line shows otherwise.
  if (cells.length === 12) run.metrics = blockRates(cells[8], cells[2]);
  else if (cells.length === 8) run.metrics = blockRates(cells[4], cells[0]);
  else return;
  if (/^\d/.test(words[size] ?? '')) run.settings.size = sizeLabel(words[size] ?? '');
  state.hasRow = true;
  state.whole = cells.length === 12;
}

function csvRule(pattern: RegExp, layout: (typeof CSV_LAYOUTS)['1.03']): Rule<State> {
  const ratesOf = (fields: string[]): Metrics => blockRates(fields[layout.read], fields[layout.write]);
  return {
    pattern,
    stage: CSV,
    // The table above rounds the same figures, unless it is another run's.
    startsRun({ run }, [line]) {
      const ratio =
        (ratesOf(line.split(',')).writeBytesPerSecond ?? NaN) / (run.metrics.writeBytesPerSecond ?? NaN);
      return Math.abs(ratio - 1) > 0.1;
    },
    read({ run, state }, [line, version]) {
      const fields = line.split(',');
      if (fields.length < layout.length && state.whole) return;
      if (version) run.version = version;
      const size = fields[layout.size];
      if (size) run.settings.size = sizeLabel(size);
      run.metrics = ratesOf(fields);
      state.whole = fields.length >= layout.length;
    },
  };
}

const RULES: Rule<State>[] = [
  { pattern: /^Writing intelligently\.\.\./, stage: WORKING },
  {
    pattern: /^Version (\d\S{0,10}) -+Sequential Output/,
    stage: HEADING,
    read: ({ run }, [version]) => (run.version = version),
  },
  { pattern: /^(?:Machine Size|Name:Size etc) K?\/sec %CP/, stage: COLUMNS },
  {
    pattern: /^(?:Latency \d|(?:Version \S+ )?-{2,20}Sequential Create)/,
    read: ({ state }) => (state.whole ||= state.hasRow),
  },
  csvRule(/^(1\.98,(\d[\w.]{0,10}),[^,]*,\d+,\d+,.*)/, CSV_LAYOUTS['1.98']),
  csvRule(/^(1\.9[3-7]\w?,(\d[\w.]{0,10}),[^,]*,\d+,\d+,.*)/, CSV_LAYOUTS['1.96']),
  csvRule(/^([^, ]*,\d+[MG](?::\w+)?(?:,[\d.+]*){25})`*$/, CSV_LAYOUTS['1.03']),
  {
    pattern: /^((?:\S+ ){0,3}\d\S*(?: [\d.+]+[kmg]?){8,12})$/,
    read(draft, [row]) {
      if (draft.run.version && !draft.state.hasRow) readRow(draft, row);
    },
  },
];

export const bonnie: Reader = (lines) =>
  draftRuns<State>(lines, RULES, 'bonnie++', () => ({})).map((draft) => {
    if (!draft.state.whole) Object.assign(draft.run, { incomplete: CUT_SHORT, metrics: {} });
    return draft;
  });
