import fc from 'fast-check';
import type { Contact, Copy, Fact, History, LagSeries, Place, Quorum } from '../facts';
import type { Subject } from '../results';
import { DEFAULT_ASSUMPTIONS, type ScenarioTarget } from '../target';
import { SCENARIOS, type Scenario } from '../vocabulary';

export const START = Date.parse('2026-03-02T10:00:00Z');
export const LENGTH_SECONDS = 300;
export const second = (seconds: number): number => START + seconds * 1000;
export const WINDOW = { from: START, until: second(LENGTH_SECONDS) };
const REPORT_SECONDS = 50;
const reporter = 'agent';

export interface World {
  history: History;
  targets: Partial<Record<Scenario, ScenarioTarget>>;
}

export function subjectOf({ history, targets }: World): Subject {
  const scenarios = Object.fromEntries(
    Object.entries(targets).map(([scenario, target]) => [scenario, { ...target, origin: 'hand' }]),
  );
  return {
    history,
    targets: { at: () => ({ tier: null, scenarios, faults: [] }), changes: [] },
    assumptions: DEFAULT_ASSUMPTIONS,
  };
}

const oneIn = (n: number): fc.Arbitrary<boolean> => fc.nat(n - 1).map((roll) => roll === n - 1);
const sometimes = <T>(n: number, value: fc.Arbitrary<T>): fc.Arbitrary<T | undefined> =>
  fc.tuple(oneIn(n), value).map(([present, one]) => (present ? one : undefined));
const tens = (min: number, max: number): fc.Arbitrary<number> =>
  fc.integer({ min: min / 10, max: max / 10 }).map((n) => n * 10);

const PLACES: Place[] = [
  { node: 'n1', zone: 'a', region: 'r1' },
  { node: 'n2', zone: 'a', region: 'r1' },
  { node: 'n3', zone: 'b', region: 'r1' },
  { node: 'n4', zone: 'c', region: 'r2' },
  { node: '*', zone: 'a', region: 'r1' },
  { node: '*', zone: 'b', region: 'r1' },
  { node: '*', zone: '*', region: 'r1' },
  { node: '*', zone: '*', region: '*' },
];

const place = (clusters: string[]): fc.Arbitrary<Place> =>
  fc
    .tuple(
      fc.constantFrom(...PLACES),
      fc.constantFrom(...clusters),
      sometimes(4, fc.subarray(['node', 'zone', 'region', 'cluster'], { minLength: 1 })),
    )
    .map(([known, cluster, missing]) =>
      Object.fromEntries(Object.entries({ ...known, cluster }).filter(([key]) => !missing?.includes(key))),
    );
const anywhere = place(['self', '*', 'other']);
const inCluster = place(['self', 'self', 'self', '*']);

/** Seconds of log taken in between one report and the next: none, some, or all there is. */
const progress = fc.record({
  firstLag: tens(0, 60),
  firstReport: sometimes(8, fc.integer({ min: 1, max: 8 })),
  gains: fc.array(fc.constantFrom(REPORT_SECONDS, 1000, 0, 20), { minLength: 8, maxLength: 8 }),
  stopsAfter: sometimes(4, fc.integer({ min: 1, max: 4 })),
});
type Drawn<A> = A extends fc.Arbitrary<infer T> ? T : never;

function lagSeries(
  path: string[],
  { firstLag, firstReport = 0, gains, stopsAfter }: Drawn<typeof progress>,
): LagSeries {
  // A series that stops has stalled first, so it is not one that "was keeping up".
  const steps = stopsAfter === undefined ? gains : [...gains.slice(0, stopsAfter), 0, 0];
  let last = { at: second((firstReport - 1) * REPORT_SECONDS), lagSeconds: firstLag };
  const reports = steps.map((gain) => {
    const from = last;
    last = {
      at: from.at + REPORT_SECONDS * 1000,
      lagSeconds: Math.max(0, from.lagSeconds + REPORT_SECONDS - gain),
    };
    return { observedAt: last.at, intervalSeconds: REPORT_SECONDS, points: [from, last] };
  });
  return { reporter, key: JSON.stringify(path), reports };
}

const spread = fc.constantFrom<'node' | 'zone'>('node', 'zone');
const disk = fc.record({
  mirrors: fc.array(fc.record({ place: inCluster, asynchronous: oneIn(3), progress }), {
    minLength: 1,
    maxLength: 3,
  }),
  acks: fc.integer({ min: 1, max: 4 }),
  spreadAcross: sometimes(3, spread),
});

/** Members that the system keeps apart without saying where they are. */
const unplaced = ({ region, cluster }: Place): Place => ({ region, cluster });

function storageOf(own: Place, drawn: Drawn<typeof disk>, mayLag: boolean): Copy['storage'] {
  const { mirrors, spreadAcross } = drawn;
  const copies: Copy[] = [own, ...mirrors.map((mirror) => mirror.place)].map((where, index) => ({
    id: `disk-${index}`,
    kind: index === 0 && !spreadAcross ? 'primary' : 'replica',
    place: spreadAcross ? unplaced(own) : where,
  }));
  const lagging = (index: number): boolean => mayLag && !spreadAcross && !!mirrors[index - 1]?.asynchronous;
  const members = copies.filter((_, index) => !lagging(index)).map(({ id }) => id);
  const acks = mayLag && !spreadAcross ? Math.min(drawn.acks, members.length) : members.length;
  return { copies, quorums: [{ acks, members, spreadAcross }] };
}

const lock = sometimes(2, tens(0, 600));
const listedUntil = sometimes(6, tens(10, 290));
const dataset = fc.record({
  primary: fc.record({ place: inCluster, disk: sometimes(3, disk) }),
  replicas: fc.array(
    fc.record({
      place: anywhere,
      disk: sometimes(5, disk),
      progress,
      member: fc.boolean(),
      partial: oneIn(10),
      listedUntil,
    }),
    { maxLength: 3 },
  ),
  quorum: fc.record({
    acks: fc.constantFrom(2, 2, 3, 1),
    until: sometimes(4, tens(10, 290)),
    spreadAcross: sometimes(5, spread),
  }),
  points: fc.array(
    fc.record({
      kind: fc.constantFrom<Copy['kind']>('snapshot', 'backup'),
      place: anywhere,
      cut: tens(-200, 250),
      takes: tens(0, 60),
      unfinished: oneIn(10),
      keeps: sometimes(3, tens(70, 400)),
      lock,
      needs: sometimes(3, fc.constantFrom('primary', 'previous', 'previous', 'missing')),
      listedUntil,
    }),
    { maxLength: 6, size: 'max' },
  ),
  log: sometimes(
    3,
    fc.record({
      place: anywhere,
      progress,
      lock,
      needsBase: fc.boolean(),
      unbrokenSince: fc.option(tens(-200, 0), { freq: 6, nil: undefined }),
    }),
  ),
  automatic: fc.boolean(),
});

const later = (seconds: number | undefined): number | undefined =>
  seconds === undefined ? undefined : second(seconds);

function factsOf(id: string, drawn: Drawn<typeof dataset>): { facts: Fact[]; lag: LagSeries[] } {
  const { primary, replicas, quorum, points, log, automatic } = drawn;
  const facts: Fact[] = [];
  const lag: LagSeries[] = [];
  const list = (copy: Copy, lastSecond?: number): void => {
    const [from, until] = [Math.max(START, copy.dataTime ?? START), later(lastSecond) ?? Infinity];
    if (from < until) facts.push({ reporter, from, until, claim: { type: 'copy', datasetId: id, copy } });
  };
  const spreadAcross = !primary.disk && replicas.every((one) => !one.disk) ? quorum.spreadAcross : undefined;

  const storage = primary.disk && storageOf(primary.place, primary.disk, true);
  const home = spreadAcross ? unplaced(primary.place) : primary.place;
  list({ id: 'primary', kind: 'primary', source: 'volumes', place: home, storage });
  if (!primary.disk?.spreadAcross) {
    primary.disk?.mirrors.forEach((mirror, index) =>
      lag.push(lagSeries([id, 'primary', `disk-${index + 1}`], mirror.progress)),
    );
  }

  const members = ['primary'];
  replicas.forEach((replica, index) => {
    const copy: Copy = { id: `replica-${index}`, kind: 'replica', source: 'database', place: replica.place };
    if (replica.member) members.push(copy.id);
    if (replica.member && spreadAcross) copy.place = unplaced(replica.place);
    if (replica.disk) copy.storage = storageOf(replica.place, replica.disk, false);
    list({ ...copy, partial: replica.partial }, replica.listedUntil);
    lag.push(lagSeries([id, copy.id], replica.progress));
  });

  points.forEach((point, index) => {
    const needed = point.needs === 'previous' ? `point-${index - 1}` : point.needs;
    const copy: Copy = {
      id: `point-${index}`,
      kind: point.kind,
      source: point.kind,
      place: point.place,
      dataTime: second(point.cut),
      usableFrom: point.unfinished ? undefined : second(point.cut + point.takes),
      usableUntil: later(point.keeps && point.cut + point.keeps),
      lockedUntil: later(point.lock),
      needs: needed ? [needed] : undefined,
    };
    list(copy, point.listedUntil);
  });

  if (log) {
    const base = log.needsBase
      ? { needsBase: true, unbrokenSince: later(log.unbrokenSince) }
      : { needs: ['point-0'] };
    list({
      id: 'log',
      kind: 'log',
      source: 'database',
      place: log.place,
      lockedUntil: later(log.lock),
      ...base,
    });
    lag.push(lagSeries([id, 'log'], log.progress));
  }

  const describe = (quorums: Quorum[], from: number, until: number): void => {
    const recovery = { failover: { automatic } };
    facts.push({
      reporter,
      from,
      until,
      claim: { type: 'dataset', dataset: { id, sizeBytes: 2 ** 30, quorums, recovery } },
    });
  };
  const dissolved = later(quorum.until) ?? Infinity;
  describe(
    [{ acks: spreadAcross ? Math.max(2, quorum.acks) : quorum.acks, members, spreadAcross }],
    START,
    dissolved,
  );
  if (dissolved < Infinity) describe([], dissolved, Infinity);
  return { facts, lag };
}

const trouble = fc.record({
  from: tens(10, 250),
  lasts: tens(10, 150),
  what: fc.constantFrom('silence', 'silence', 'snapshot', 'backup', 'database'),
});

function contactsOf(drawn: Drawn<typeof trouble> | undefined): Contact[] {
  const healthy = (from: number, until: number): Contact => ({ reporter, from, until, failures: [] });
  const end = second(3 * LENGTH_SECONDS);
  if (!drawn) return [healthy(START, end)];
  const [from, until] = [second(drawn.from), second(drawn.from + drawn.lasts)];
  const failing =
    drawn.what === 'silence' ? [] : [{ reporter, from, until, failures: [{ name: drawn.what }] }];
  return [healthy(START, from), ...failing, healthy(until, end)];
}

function worldsWith(target: fc.Arbitrary<ScenarioTarget>): fc.Arbitrary<World> {
  return fc
    .record({
      first: dataset,
      other: sometimes(4, dataset),
      trouble: sometimes(3, trouble),
      targets: fc.array(fc.option(target, { freq: 7, nil: undefined }), { minLength: 7, maxLength: 7 }),
    })
    .map(({ first, other, trouble, targets }) => {
      const parts = [factsOf('one', first), ...(other ? [factsOf('two', other)] : [])];
      const workload: Fact = {
        reporter,
        from: START,
        until: Infinity,
        claim: { type: 'workload', meta: {} },
      };
      return {
        history: {
          facts: [workload, ...parts.flatMap(({ facts }) => facts)],
          contacts: contactsOf(trouble),
          lag: parts.flatMap(({ lag }) => lag),
          answers: [],
          retiredAt: [],
        },
        targets: Object.fromEntries(
          SCENARIOS.flatMap((id, index) => (targets[index] ? [[id, targets[index]]] : [])),
        ),
      };
    });
}

const rpoSeconds = fc.constantFrom(0, 25, 65, 125, 605);

/** Five minutes in the life of one workload. Facts change on multiples of ten seconds. */
export const worlds = worldsWith(fc.record({ rpoSeconds }));
export const worldsWithRtoTargets = worldsWith(
  fc.record({ rpoSeconds, rtoSeconds: fc.constantFrom(60, 900, 86_400) }),
);

/** Any moment, and often the very one at which a fact changes. */
export const moments = fc
  .oneof(
    tens(0, LENGTH_SECONDS - 10),
    fc.nat(LENGTH_SECONDS - 1).map((n) => n + 0.5),
  )
  .map(second);

/* eslint-disable no-restricted-globals -- only the tests read these settings */
/** The same cases on every run. Set these to search further. */
export const runs = (numRuns: number): fc.Parameters<unknown> => ({
  seed: Number(process.env.HIGHWATER_TEST_SEED ?? 20260302),
  numRuns: numRuns * Number(process.env.HIGHWATER_TEST_EFFORT ?? 1),
  unbiased: true,
});
