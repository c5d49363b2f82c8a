import { CLOCK_TOLERANCE_MS, VOUCHED_INTERVALS, type Contact, type LagReport } from './facts';
import type { Instant, Span } from './vocabulary';

/** A stretch over which a live copy's lag runs in a straight line. */
export interface LagPiece extends Span {
  /** Seconds at `from`. */
  lag: number;
  slope: number;
  /** The next report is overdue. The lag may have grown as shown, or stayed at this. */
  lastMeasured?: number;
  /** The sample claimed a data time in the future, so it says nothing. */
  futureDated?: boolean;
}

type Point = LagReport['points'][number];

/** When the next report is due, with slack for the time that it takes to arrive. */
export function dueAt({ observedAt, intervalSeconds }: LagReport): Instant {
  return observedAt + Math.round((intervalSeconds + Math.max(intervalSeconds / 2, 1)) * 1000);
}

export function vouchedUntil(report: Pick<LagReport, 'observedAt' | 'intervalSeconds'>): Instant {
  return report.observedAt + Math.round(report.intervalSeconds * VOUCHED_INTERVALS * 1000);
}

export function isFutureDated(report: LagReport): boolean {
  return report.points.some((point) => point.lagSeconds * 1000 < -CLOCK_TOLERANCE_MS);
}

/** Turns one copy's samples, oldest first, into its lag at every moment from the first of them on. */
export function lagCurve(reports: LagReport[], contacts: Contact[]): LagPiece[] {
  const resumed = new Set(contacts.map((contact) => contact.from));
  const lapses = new Map(
    contacts.filter(({ until }) => !resumed.has(until)).map(({ from, until }) => [until, from]),
  );
  const pieces: LagPiece[] = [];
  let previous: Point | undefined;

  reports.forEach((report, index) => {
    const next = reports[index + 1];
    const points = report.points.map(({ at, lagSeconds }) => ({ at, lagSeconds: Math.max(0, lagSeconds) }));
    const last = points.at(-1);
    if (!last) return;
    const until = Math.max(last.at, next?.points[0]?.at ?? Infinity);
    if (isFutureDated(report)) {
      append(pieces, { from: last.at, until, lag: 0, slope: 0, futureDated: true });
      previous = undefined;
      return;
    }
    points.forEach((point, position) => {
      const end = points[position + 1];
      if (!end) return;
      const slope = ((end.lagSeconds - point.lagSeconds) * 1000) / (end.at - point.at);
      append(pieces, { from: point.at, until: end.at, lag: point.lagSeconds, slope });
    });
    const steady = isKeepingUp(report, last, points.findLast((point) => point.at < last.at) ?? previous);
    const tail = steady ? steadyTail(report, last, next, lapses) : [growing(last, last.at, until)];
    for (const piece of tail) append(pieces, { ...piece, until: Math.min(piece.until, until) });
    previous = last;
  });
  return pieces;
}

/** With no earlier sample to compare, a copy further behind than this is taken to have stalled. */
const MOST_STEADY_FIRST_LAG_SECONDS = 300;

function isKeepingUp(report: LagReport, last: Point, before: Point | undefined): boolean {
  if (report.observedAt - last.at > CLOCK_TOLERANCE_MS) return false;
  if (!before) {
    const usual = Math.min(report.intervalSeconds, MOST_STEADY_FIRST_LAG_SECONDS);
    return last.lagSeconds <= Math.max(usual, CLOCK_TOLERANCE_MS / 1000);
  }
  return (last.lagSeconds - before.lagSeconds) * 1000 < (last.at - before.at) / 2;
}

function steadyTail(
  report: LagReport,
  last: Point,
  next: LagReport | undefined,
  lapses: Map<Instant, Instant>,
): LagPiece[] {
  const due = dueAt(report);
  const settling = next?.points.length === 1 && !isFutureDated(next) ? next.points[0] : undefined;
  if (settling && settling.at <= due) {
    // Lag can't rise faster than the clock, and is taken to have stayed under the greater sample.
    const lag = Math.max(last.lagSeconds, settling.lagSeconds);
    const knee = last.at + Math.round((lag - last.lagSeconds) * 1000);
    return [growing(last, last.at, knee), { from: knee, until: Infinity, lag, slope: 0 }];
  }
  const lapse = vouchedUntil(report);
  // Unless its own stretch of contact ends then, a later report came and brought no sample.
  if ((lapses.get(lapse) ?? Infinity) > report.observedAt) return [growing(last, last.at, Infinity)];
  return [
    { from: last.at, until: due, lag: last.lagSeconds, slope: 0 },
    { ...growing(last, due, lapse), lastMeasured: last.lagSeconds },
    growing(last, lapse, Infinity),
  ];
}

function growing(sample: Point, from: Instant, until: Instant): LagPiece {
  return { from, until, lag: sample.lagSeconds + (from - sample.at) / 1000, slope: 1 };
}

function append(pieces: LagPiece[], piece: LagPiece): void {
  const last = pieces.at(-1);
  const from = Math.max(piece.from, last?.until ?? -Infinity);
  if (from >= piece.until) return;
  const lag = lagAt(piece, from);
  const continues =
    last?.until === from &&
    last.slope === piece.slope &&
    last.lastMeasured === piece.lastMeasured &&
    last.futureDated === piece.futureDated &&
    Math.abs(lagAt(last, from) - lag) < 1e-6;
  if (continues) last.until = piece.until;
  else pieces.push({ ...piece, from, lag });
}

export function lagAt(piece: LagPiece, at: Instant): number {
  return piece.lag + (piece.slope * (at - piece.from)) / 1000;
}

/** The piece that covers `at`, or else the first that comes after it. */
export function pieceFrom(curve: LagPiece[], at: Instant): LagPiece | undefined {
  let low = 0;
  let high = curve.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((curve[middle]?.until ?? Infinity) <= at) low = middle + 1;
    else high = middle;
  }
  return curve[low];
}
