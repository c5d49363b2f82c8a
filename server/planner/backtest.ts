import { percentile } from '../model/collections';
import type { Instant, Span } from '../model/vocabulary';

/** A snapshot or backup that finished. */
export interface CopyRun {
  cut: Instant;
  usableFrom: Instant;
}

/** A moment at which a real run was due. It has no duration if it failed or never started. */
export interface RealRun {
  cut: Instant;
  takesMs?: number;
}

export interface Exposure {
  peakSeconds: number;
  overTargetSeconds: number | null;
  /** Those that became usable in the window. */
  runs: number;
  points: { at: Instant; seconds: number }[];
}

export interface Backtest {
  window: Span;
  realRuns: number;
  failedRuns: number;
  skippedRuns: number;
  replayed: Exposure;
  actual: Exposure;
}

export interface BacktestQuestion {
  /** Oldest first. */
  finished: CopyRun[];
  /** The interval that was declared at a moment, if one was. */
  declaredMs(at: Instant): number | undefined;
  window: Span;
  intervalSeconds: number;
  targetSeconds?: number;
}

/** How many gaps on each side show what was usual. */
const NEIGHBOURS = 5;

/** Runs start a little off their time. */
const slackMs = (intervalMs: number): number => Math.min(60_000, intervalMs / 10);

const median = (values: number[]): number => percentile(values, 0.5) ?? 0;

/** The slower side counts, so that neither a change of schedule nor thinned retention looks like failure. */
function usualGap(gaps: number[], index: number): number {
  const sides = [
    gaps.slice(Math.max(0, index - NEIGHBOURS), index),
    gaps.slice(index + 1, index + 1 + NEIGHBOURS),
  ];
  const long = sides.filter((side) => side.length >= 2);
  return Math.max(...(long.length > 0 ? long : [gaps]).map(median)) || Infinity;
}

/** Only copies are reported, so a run that failed shows as a gap where one was due. */
export function realRunsOf({
  finished,
  declaredMs,
  window,
}: Omit<BacktestQuestion, 'intervalSeconds'>): RealRun[] {
  const gaps = finished.slice(1).map(({ cut }, index) => cut - (finished[index]?.cut ?? cut));
  const slowestMs = finished.reduce((most, { cut, usableFrom }) => Math.max(most, usableFrom - cut), 0);
  return finished.flatMap(({ cut, usableFrom }, index) => {
    const step = declaredMs(cut) ?? usualGap(gaps, index);
    const next = finished[index + 1];
    // The newest run may be under way.
    const end = next ? next.cut - step / 2 : window.until - slowestMs - slackMs(step);
    const runs: RealRun[] = [{ cut, takesMs: usableFrom - cut }];
    for (let due = cut + step; due < end; due += step) if (due >= usableFrom) runs.push({ cut: due });
    return runs;
  });
}

/** Each new run fares as the real one that was last due. One that is due while another runs is skipped. */
export function replay(
  real: RealRun[],
  intervalSeconds: number,
  window: Span,
): { finished: CopyRun[]; skipped: number } {
  const step = intervalSeconds * 1000;
  const finished: CopyRun[] = [];
  let [latest, skipped] = [0, 0];
  for (let cut = real[0]?.cut ?? Infinity; cut < window.until; cut += step) {
    if (cut < (finished.at(-1)?.usableFrom ?? -Infinity)) {
      if (cut >= window.from) skipped += 1;
      continue;
    }
    while ((real[latest + 1]?.cut ?? Infinity) <= cut + slackMs(step)) latest += 1;
    const takesMs = real[latest]?.takesMs;
    if (takesMs !== undefined) finished.push({ cut, usableFrom: cut + takesMs });
  }
  return { finished, skipped };
}

/** The exact sawtooth. Some run must be usable when the window begins. */
export function exposureOf(finished: CopyRun[], window: Span, targetSeconds?: number): Exposure {
  const points: Exposure['points'] = [];
  let [at, newest, peakMs, overMs, runs] = [window.from, -Infinity, 0, 0, 0];
  const climbTo = (until: Instant): void => {
    if (until <= at) return;
    points.push({ at, seconds: (at - newest) / 1000 }, { at: until, seconds: (until - newest) / 1000 });
    peakMs = Math.max(peakMs, until - newest);
    overMs += Math.max(0, until - Math.max(at, newest + (targetSeconds ?? Infinity) * 1000));
    at = until;
  };
  for (const { cut, usableFrom } of finished.toSorted((a, b) => a.usableFrom - b.usableFrom)) {
    if (usableFrom >= window.until) break;
    if (usableFrom >= window.from) runs += 1;
    climbTo(usableFrom);
    newest = Math.max(newest, cut);
  }
  climbTo(window.until);
  return {
    peakSeconds: peakMs / 1000,
    overTargetSeconds: targetSeconds === undefined ? null : overMs / 1000,
    runs,
    points,
  };
}

/** Both lines start from the same real copy. Null if no run has finished. */
export function backtest(question: BacktestQuestion): Backtest | null {
  const { intervalSeconds, targetSeconds, window: asked } = question;
  const start = Math.max(
    0,
    question.finished.findLastIndex(({ usableFrom }) => usableFrom <= asked.from),
  );
  const finished = question.finished.slice(start);
  const [first] = finished;
  if (!first || first.usableFrom >= asked.until) return null;
  const window = { from: Math.max(asked.from, first.usableFrom), until: asked.until };
  const real = realRunsOf({ ...question, finished });
  const replayed = replay(real, intervalSeconds, window);
  const counted = real.filter(({ cut, takesMs }) => takesMs !== undefined || cut >= window.from);
  return {
    window,
    realRuns: counted.length,
    failedRuns: counted.length - finished.length,
    skippedRuns: replayed.skipped,
    replayed: exposureOf(replayed.finished, window, targetSeconds),
    actual: exposureOf(finished, window, targetSeconds),
  };
}
