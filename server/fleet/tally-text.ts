import { groupBy } from '../model/collections';
import type { Standing } from '../model/results';
import type { Tally } from '../model/tally';
import { SCENARIOS, type Scenario } from '../model/vocabulary';
import { storableJson } from '../platform/validation';

type Series = [
  scenarios: Scenario[],
  standings: [from: number, until: number, Standing][],
  peaks: (number | null)[],
];
type Stored = Pick<Tally, 'day' | 'terms' | 'breaches'> & { series: Series[] };

/** Scenarios often share one history, which is stored once, with times from the start of the day. */
export function encodeTally({ standings, peaks, ...rest }: Tally): string {
  const judged = SCENARIOS.filter((scenario) => standings[scenario]);
  const alike = groupBy(judged, (scenario) => JSON.stringify([standings[scenario], peaks[scenario]]));
  const series = [...alike.values()].map((scenarios): Series => {
    const [first = 'pod'] = scenarios;
    const spans = (standings[first] ?? []).map(({ from, until, standing }): Series[1][number] => [
      from - rest.day,
      until - rest.day,
      standing,
    ]);
    return [scenarios, spans, peaks[first] ?? []];
  });
  return storableJson({ ...rest, series });
}

/** Such scenarios share their arrays too, so cut a tally before adding to it. */
export function decodeTally(text: string): Tally {
  const { day, terms, breaches, series } = JSON.parse(text) as Stored;
  const tally: Tally = { day, terms, breaches, standings: {}, peaks: {} };
  for (const [scenarios, spans, peaks] of series) {
    const standings = spans.map(([from, until, standing]) => ({
      from: day + from,
      until: day + until,
      standing,
    }));
    for (const scenario of scenarios) [tally.standings[scenario], tally.peaks[scenario]] = [standings, peaks];
  }
  return tally;
}
