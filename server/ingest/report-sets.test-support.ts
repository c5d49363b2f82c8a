import fc from 'fast-check';
import type { Report, ReportedWorkload } from './report-schema';

/** Close to midnight, so that a set of reports spans two days' partitions. */
export const FIRST_REPORT = Date.parse('2026-03-02T23:56:00Z');
const NAMES = ['orders', 'catalog', 'search'];

const iso = (seconds: number): string => new Date(FIRST_REPORT + seconds * 1000).toISOString();
const oneIn = (n: number): fc.Arbitrary<boolean> => fc.nat(n - 1).map((roll) => roll === n - 1);
const refOf = (name: string): { namespace: string; kind: string; name: string } => ({
  namespace: 'shop',
  kind: 'StatefulSet',
  name,
});

const statement = fc.record({
  says: fc.constantFrom(
    'nothing',
    'nothing',
    'listed',
    'listed',
    'listed',
    'listed',
    'listed',
    'bad',
    'removed',
  ),
  rpo: fc.constantFrom('90s', '90s', '90s', '0', '10m'),
  replica: fc.constantFrom('none', 'sampled', 'sampled', 'unsampled', 'synchronous'),
  lag: fc.constantFrom(1, 1, 40, 120),
  lagLine: oneIn(2),
  /** How many of the latest snapshots, cut each minute, are listed. */
  snapshots: fc.nat(3),
});

const draft = fc.record({
  reporter: fc.constantFrom('agent', 'agent', 'agent', 'script'),
  after: fc.constantFrom(30, 30, 30, 0, 60, 150),
  intervalSeconds: fc.constantFrom(30, 30, 10, 120),
  complete: oneIn(3),
  failed: fc.constantFrom(null, null, null, null, 'csi', 'postgres'),
  failureIsNarrow: oneIn(3),
  skipsSequence: oneIn(6),
  parts: fc.constantFrom('whole', 'whole', 'whole', 'whole', 'both', 'both', 'first only'),
  statements: fc.tuple(statement, statement, statement),
});

type Drawn<A> = A extends fc.Arbitrary<infer T> ? T : never;
type Copies = ReportedWorkload['datasets'][number]['copies'];

function workloadOf(
  name: string,
  reporter: string,
  at: number,
  drawn: Drawn<typeof statement>,
): ReportedWorkload {
  const place = (zone: string): Copies[number]['place'] => ({
    node: `node-${zone}`,
    zone,
    region: 'r',
    cluster: 'self',
  });
  const points = Array.from({ length: drawn.snapshots }, (_, back): Copies[number] => {
    const cut = (Math.floor((at - 20) / 60) - back) * 60;
    return {
      id: `${reporter}-${cut}`,
      kind: reporter === 'agent' ? 'snapshot' : 'backup',
      source: 'csi',
      dataTime: iso(cut),
      usableFrom: iso(cut + 20),
      place: { node: '*', zone: '*', region: 'r', cluster: '*' },
    };
  });
  if (reporter !== 'agent') return { ...refOf(name), datasets: [{ id: 'db', copies: points }] };

  const dataTime = drawn.replica === 'unsampled' ? undefined : iso(at - drawn.lag);
  const live: Copies = [{ id: 'primary', kind: 'primary', source: 'postgres', place: place('a') }];
  if (drawn.replica !== 'none')
    live.push({ id: 'standby', kind: 'replica', source: 'postgres', place: place('b'), dataTime });
  const quorums = drawn.replica === 'synchronous' ? [{ acks: 2, members: ['primary', 'standby'] }] : [];
  return {
    ...refOf(name),
    annotations: { 'highwater.dev/rpo': drawn.rpo },
    datasets: [{ id: 'db', copies: [...live, ...points], quorums }],
  };
}

function reportsOf(drafts: Drawn<typeof draft>[]): Report[] {
  const sequences: Record<string, number> = {};
  let at = 0;
  return drafts.flatMap((drawn, index) => {
    const { reporter, failed, intervalSeconds, complete } = drawn;
    at += drawn.after;
    const said = drawn.statements.map((one, position) => ({ ...one, name: NAMES[position]! }));
    const workloads = said.flatMap((one) => {
      if (one.says === 'bad')
        return [{ ...refOf(one.name), datasets: [{ id: 'db', copies: [], sizeBytes: -1 }] }];
      return one.says === 'listed' ? [workloadOf(one.name, reporter, at, one)] : [];
    });
    const lag = said
      .filter((one) => one.lagLine && reporter === 'agent')
      .map((one) => ({
        ...refOf(one.name),
        dataset: 'db',
        copy: 'standby',
        points: [
          [-30, 1],
          [0, Math.min(one.lag, 31)],
        ] as [number, number][],
      }));
    const removed = said.filter(({ says }) => says === 'removed').map(({ name }) => refOf(name));
    const sources = ['csi', 'postgres'].map((name) =>
      name === failed
        ? {
            name,
            ok: false,
            error: 'forbidden',
            workloads: drawn.failureIsNarrow ? [refOf('orders')] : undefined,
          }
        : { name, ok: true },
    );

    const report = (suffix: string, content: Partial<Report>): Report => {
      // The script does not number its reports.
      const sequence =
        reporter === 'agent' ? (sequences[reporter] = (sequences[reporter] ?? 0) + 1) : undefined;
      const header = {
        observedAt: iso(at),
        sentAt: iso(at),
        intervalSeconds,
        complete,
        reporter,
        sequence,
        sources,
      };
      return { id: `report-${index}${suffix}`, ...header, ...content };
    };
    if (drawn.skipsSequence) report('lost', {});
    if (drawn.parts === 'whole') return [report('', { workloads, lag, removed })];
    const parts = [
      report('a', { part: { index: 1, count: 2 }, workloads: workloads.slice(0, 1), removed }),
      report('b', { part: { index: 2, count: 2 }, workloads: workloads.slice(1), lag }),
    ];
    return drawn.parts === 'both' ? parts : parts.slice(0, 1);
  });
}

/** The reports of two reporters about three workloads, in the order in which they were made. */
export const reportSets = fc.array(draft, { minLength: 2, maxLength: 8, size: 'max' }).map(reportsOf);
