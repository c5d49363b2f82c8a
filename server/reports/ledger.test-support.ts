// What really happened in the seeded month. Times are seconds since 1970, and nothing here knows the model.

export const HOUR = 3600;
export const utc = (time: string): number => Date.parse(`2026-${time}Z`) / 1000;

export const INTERVAL = 6 * HOUR;
export const SNAPSHOT_TAKES = 1234;
export const END = utc('04-01T09:00');

export interface Promised {
  tier: string | null;
  objective: number;
  rpo: { zone?: number; corruption?: number };
}

export const TIER_VERSIONS: (Promised & { from: number; author: string })[] = [
  { from: 1, author: 'founder', tier: 'Books', objective: 0.98, rpo: { zone: 900, corruption: 8 * HOUR } },
  {
    ...{ from: utc('03-16T09:41:07'), author: 'manager' },
    ...{ tier: 'Books', objective: 0.95, rpo: { zone: 1800, corruption: 20 * HOUR } },
  },
];

function everyInterval(first: string, ...except: [string, string][]): number[] {
  const times = [];
  for (let time = utc(first); time < END; time += INTERVAL) times.push(time);
  return times.filter((time) => !except.some(([from, until]) => utc(from) <= time && time < utc(until)));
}

/** When each agent looked. It is silent from three intervals after a report until the next. */
export const REPORTS = {
  prod: everyInterval(
    '02-26T00:17:20',
    ['03-10T06:00', '03-11T00:00'],
    ['03-24T06:00', '03-24T12:00'],
    ['03-24T18:00', '03-25T00:00'],
  ),
  edge: everyInterval('03-18T13:05:44'),
};

/** Until it arrives, its cluster seems to have been silent for six hours. */
export const LATE = { observed: utc('03-24T12:17:20'), arrives: utc('03-27T03:30') };

/** One of the moments at which prod reports. */
const prodAt = (dayAndHour: string): number => utc(`${dayAndHour}:17:20`);

export interface Setting {
  from: number;
  inTier?: boolean;
  corruptionRpo?: number;
  optOut?: string;
  application?: string;
}

export interface Life {
  name: string;
  cluster: keyof typeof REPORTS;
  /** The first begins its life. */
  settings: Setting[];
  cuts: number[];
  /** The corners of its replica's lag. */
  lag?: [time: number, seconds: number][];
  deleted?: number;
  retired?: number;
}

/** The replica is 4 s behind, but for stalls from which it catches up as fast as it fell behind. */
function stalls(...all: [start: string, seconds: number][]): Life['lag'] {
  const corners = all.flatMap(([start, seconds]): [number, number][] => [
    [utc(start), 4],
    [utc(start) + seconds, 4 + seconds],
    [utc(start) + 2 * seconds, 4],
  ]);
  return [[0, 4], ...corners, [2 * END, 4]];
}

const START = REPORTS.prod[0]!;
const FIRST_CUT = '02-25T20:03:10';

export const LIVES: Life[] = [
  {
    name: 'orders',
    cluster: 'prod',
    settings: [{ from: START, inTier: true, application: 'shop' }],
    // Across the month's start, into a silence, across the loosening, the clock change and the month's end.
    cuts: everyInterval(
      FIRST_CUT,
      ['02-28T13:00', '03-01T03:00'],
      ['03-10T07:00', '03-11T03:00'],
      ['03-15T19:00', '03-16T15:00'],
      ['03-28T01:00', '03-29T09:00'],
      ['03-31T01:00', '04-01T03:00'],
    ),
    lag: stalls(
      ['03-03T23:31:00', 2500],
      ['03-16T08:00:00', 1400],
      ['03-20T11:00:00', 1500],
      ['03-24T09:10:00', 4000],
    ),
  },
  {
    name: 'stock',
    cluster: 'prod',
    settings: [{ from: START, inTier: true, application: 'shop' }],
    cuts: everyInterval(FIRST_CUT),
    lag: stalls(['03-07T05:50:00', 1000]),
  },
  {
    name: 'carts',
    cluster: 'prod',
    settings: [
      { from: START, corruptionRpo: 14 * HOUR, application: 'shop' },
      { from: prodAt('03-13T12'), corruptionRpo: 7 * HOUR, application: 'checkout' },
    ],
    cuts: everyInterval(FIRST_CUT, ['03-04T01:00', '03-04T03:00']),
  },
  {
    name: 'cache',
    cluster: 'prod',
    settings: [
      { from: START, inTier: true },
      { from: prodAt('03-08T18'), optOut: 'rebuilt on start' },
    ],
    cuts: everyInterval(FIRST_CUT),
  },
  {
    name: 'legacy',
    cluster: 'prod',
    settings: [{ from: START, corruptionRpo: 7 * HOUR }],
    cuts: everyInterval(FIRST_CUT, ['03-20T03:00', '12-31T00:00']),
    deleted: prodAt('03-20T18'),
    retired: utc('03-22T10:10:10'),
  },
  {
    name: 'search',
    cluster: 'prod',
    settings: [{ from: prodAt('03-12T06'), corruptionRpo: 7 * HOUR }],
    cuts: everyInterval('03-12T15:45:00'),
  },
  { name: 'scratch', cluster: 'prod', settings: [{ from: START }], cuts: [] },
  {
    name: 'kiosk',
    cluster: 'edge',
    settings: [{ from: REPORTS.edge[0]!, corruptionRpo: 7 * HOUR }],
    cuts: everyInterval('03-18T09:00:00'),
  },
];

export function lagOf(corners: [number, number][], time: number): number {
  let next = 1;
  while (corners[next]![0] < time) next += 1;
  const before = corners[next - 1]!;
  return before[1] + Math.sign(corners[next]![1] - before[1]) * (time - before[0]);
}
