import { groupBy } from '../model/collections';
import { extendTerms, joinBreaches, type Breach, type Tally, type Terms } from '../model/tally';
import { worstSpans, type StandingSpan } from '../model/timeline';
import { isBreach, type Span } from '../model/vocabulary';
import type { Counts, Outcome, Times } from './document';

/** A stretch with a target, over which neither the standing nor the terms changed. */
export type Stretch = StandingSpan & { terms: Terms };

/** What one workload did over one period. */
export interface Conduct {
  tallies: Tally[];
  terms: Tally['terms'];
  stretches: Stretch[];
  breaches: Breach[];
  outcome: Outcome;
}

export function conductOf(tallies: Tally[]): Conduct {
  const terms: Tally['terms'] = [];
  const stretches: Stretch[] = [];
  for (const tally of tallies) {
    const overall = worstSpans([...new Set(Object.values(tally.standings))]);
    for (const span of tally.terms) {
      extendTerms(terms, span);
      const inForce = terms.at(-1)?.terms ?? span.terms;
      for (const whole of overall) {
        const [from, until] = [Math.max(whole.from, span.from), Math.min(whole.until, span.until)];
        const last = stretches.at(-1);
        if (from >= until) continue;
        if (last?.until === from && last.standing === whole.standing && last.terms === inForce)
          last.until = until;
        else stretches.push({ from, until, standing: whole.standing, terms: inForce });
      }
    }
  }
  const breaches = joinBreaches(tallies.flatMap((tally) => tally.breaches));
  return { tallies, terms, stretches, breaches, outcome: outcomeOf(stretches) };
}

export function timesOf(spans: StandingSpan[], within: Span = { from: -Infinity, until: Infinity }): Times {
  let [met, breached, unknown] = [0, 0, 0];
  for (const { from, until, standing } of spans) {
    const length = Math.max(0, Math.min(until, within.until) - Math.max(from, within.from));
    if (standing === 'within') met += length;
    else if (standing === 'unknown') unknown += length;
    else if (isBreach(standing)) breached += length;
  }
  return { metSeconds: met / 1000, breachedSeconds: breached / 1000, unknownSeconds: unknown / 1000 };
}

export function sumOfTimes(all: Times[]): Times {
  const total = (key: keyof Times): number =>
    all.reduce((sum, times) => sum + Math.round(times[key] * 1000), 0) / 1000;
  return {
    metSeconds: total('metSeconds'),
    breachedSeconds: total('breachedSeconds'),
    unknownSeconds: total('unknownSeconds'),
  };
}

export const judgedSeconds = (times: Times): number =>
  times.metSeconds + times.breachedSeconds + times.unknownSeconds;

export function withAttainment(times: Times): Times & { attainment: number | null } {
  return { ...times, attainment: judgedSeconds(times) > 0 ? times.metSeconds / judgedSeconds(times) : null };
}

/** Each objective judges its own time alone, so a looser one lends no allowance to a stricter. */
export function outcomeOf(stretches: Stretch[]): Outcome {
  const outcomes = [...groupBy(stretches, ({ terms }) => terms.objective)].map(
    ([objective, own]): Outcome => {
      const times = timesOf(own);
      const allowedMs = Math.floor(judgedSeconds(times) * 1000 * (1 - objective) + 1e-4);
      const breachedMs = Math.round(times.breachedSeconds * 1000);
      if (breachedMs > allowedMs) return 'missed';
      return breachedMs + Math.round(times.unknownSeconds * 1000) > allowedMs ? 'unproven' : 'kept';
    },
  );
  return worstOutcome(outcomes);
}

/** Worst first. */
export const OUTCOMES: Outcome[] = ['missed', 'unproven', 'kept', 'no-target'];

export const worstOutcome = (outcomes: Outcome[]): Outcome =>
  OUTCOMES.find((outcome) => outcomes.includes(outcome)) ?? 'no-target';

export function countsOf(outcomes: Outcome[]): Counts {
  const count = (wanted: Outcome): number => outcomes.filter((outcome) => outcome === wanted).length;
  return {
    kept: count('kept'),
    missed: count('missed'),
    unproven: count('unproven'),
    noTarget: count('no-target'),
  };
}
