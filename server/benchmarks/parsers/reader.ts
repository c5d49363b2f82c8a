import type { Measurement, Metrics, Tool } from '../measurement';
import { refuseOver, RUN_LIMIT } from './limits';

export interface Line {
  /** Its place in the paste. */
  at: number;
  text: string;
  json?: { tool: 'fio' | 'kubestr'; value: unknown };
}

export interface Found {
  at: number;
  /** Set by a tool that prints another's output as part of its own: runs up to here are not separate. */
  enclosesUntil?: number;
  run: Measurement;
}

export type Reader = (lines: Line[]) => Found[];

/** A run while its lines are being read. */
export interface Draft<State> extends Found {
  state: State;
}

/** A pattern's groups, from the first. One that took no part is empty. */
export type Groups = [string, string, string, string, string, string];

/** A kind of line. A pattern starts with `^` or a fixed word, so that trying it costs little. */
export interface Rule<State> {
  pattern: RegExp;
  /**
   * Where in a run's output the line stands. An earlier stage starts the next run, and so does a
   * second such line unless it `repeats`. A line with no stage only adds to the run under way.
   */
  stage?: number;
  repeats?: boolean;
  /** Counts only directly after another line of the run. */
  adjoins?: boolean;
  startsRun?(draft: Draft<State>, groups: Groups): boolean;
  read?(draft: Draft<State>, groups: Groups, line: Line): void;
}

export const CUT_SHORT = 'The output ends before the run’s summary does.';

export const emptyRun = (tool: Tool): Measurement => ({
  tool,
  metrics: {},
  jobs: [],
  settings: {},
  progress: [],
  statements: [],
});

/** Stores the groups, in order, as these metrics. */
export const metrics =
  (...names: (keyof Metrics)[]) =>
  ({ run }: Found, groups: Groups): void =>
    names.forEach((name, index) => {
      if (groups[index]) run.metrics[name] = Number(groups[index]);
    });

export const setting =
  (name: string) =>
  ({ run }: Found, [value]: Groups): void => {
    run.settings[name] = value;
  };

/** Splits lines into runs by the first rule that each matches, in one pass. */
export function draftRuns<State>(
  lines: Line[],
  rules: Rule<State>[],
  tool: Tool,
  newState: () => State,
): Draft<State>[] {
  const drafts: Draft<State>[] = [];
  const seen = new Set<Rule<State>>();
  let [stage, lastIndex] = [0, -2];
  lines.forEach((line, index) => {
    for (const rule of rules) {
      if (rule.adjoins && lastIndex !== index - 1) continue;
      const match = rule.pattern.exec(line.text);
      if (!match) continue;
      const groups = [1, 2, 3, 4, 5, 6].map((group) => match[group] ?? '') as Groups;
      let draft = drafts.at(-1);
      if (rule.stage !== undefined) {
        const again = seen.has(rule) && !rule.repeats;
        if (!draft || rule.stage < stage || again || rule.startsRun?.(draft, groups)) {
          draft = { at: line.at, run: emptyRun(tool), state: newState() };
          // Not every draft becomes a run: a banner alone does not.
          refuseOver(RUN_LIMIT, drafts.push(draft) / 20, 'runs');
          seen.clear();
        }
        stage = rule.stage;
        seen.add(rule);
      }
      if (draft) rule.read?.(draft, groups, line);
      lastIndex = index;
      return;
    }
  });
  return drafts;
}
