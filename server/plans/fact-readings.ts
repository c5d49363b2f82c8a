import { percentile } from '../model/collections';
import { lagKey, type Activity, type Copy } from '../model/facts';
import type { DatasetScene } from '../model/scene';
import type { PlanInputs } from '../planner/inputs';
import { reading, rounded, type Readings } from './readings';

const GIB = 1024 ** 3;
/** A replica that has been further behind than this has stalled, and says nothing of a healthy one. */
const KEEPS_UP_SECONDS = 300;

const ENGINE_SOURCES: [PlanInputs['workload']['engine'], RegExp][] = [
  ['yugabytedb', /yugabyte/i],
  ['postgresql', /postgres|patroni|cnpg|cloudnative-?pg|crunchy/i],
  ['mysql', /mysql|maria|galera/i],
];

export function copiesOf(datasets: DatasetScene[], kind: Copy['kind']): Copy[] {
  return datasets
    .flatMap(({ copies }) => copies.map(({ copy }) => copy))
    .filter((copy) => copy.kind === kind);
}

function sumOf(values: (number | undefined)[], unit = 1): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length > 0 ? rounded(known.reduce((sum, value) => sum + value, 0) / unit) : undefined;
}

export function factReadings(
  datasets: DatasetScene[],
  activities: Activity[],
  worstLag: Map<string, number>,
  assumedSizeBytes: number,
): Readings<'workload'> {
  const source = copiesOf(datasets, 'primary')[0]?.source ?? '';
  const [engine = 'volume'] = ENGINE_SOURCES.find(([, sources]) => sources.test(source)) ?? [];
  const unsized = datasets.filter(({ sizeBytes }) => sizeBytes === undefined).length;
  const size = sumOf(
    datasets.map(({ sizeBytes = assumedSizeBytes }) => sizeBytes),
    GIB,
  );
  const takes = (kind: Copy['kind']): Readings<'workload'>['snapshotSeconds'] => {
    const seconds = copiesOf(datasets, kind).flatMap(({ dataTime, usableFrom }) =>
      dataTime === undefined || usableFrom === undefined ? [] : Math.ceil((usableFrom - dataTime) / 1000),
    );
    return reading(
      percentile(seconds, 0.95),
      `The 95th percentile of its ${seconds.length} listed ${kind}s.`,
    );
  };
  const rates = datasets.flatMap(({ recovery }) => recovery?.restoreBytesPerSecond ?? []);
  const lags = datasets
    .flatMap((dataset) =>
      copiesOf([dataset], 'replica')
        .filter(({ id }) => !dataset.quorums.some(({ acks, members }) => acks > 1 && members.includes(id)))
        .flatMap(({ id }) => worstLag.get(lagKey(dataset.id, id)) ?? []),
    )
    .filter((seconds) => seconds <= KEEPS_UP_SECONDS);
  const observed = (key: keyof Activity, unit = 1): number | undefined =>
    sumOf(
      activities.map((activity) => activity[key]),
      unit,
    );
  const [commits, clients] = [observed('commitsPerSecond'), observed('writingClients')];
  return {
    engine: reading(
      engine,
      source ? `Its primary is reported by the source "${source}".` : 'No database is reported.',
    ),
    sizeGiB: reading(
      unsized < datasets.length ? Math.max(0.001, size ?? 0) : undefined,
      unsized > 0
        ? `Its datasets together, with an assumed size for ${unsized} of them.`
        : 'Its datasets together.',
    ),
    changeGiBPerDay: reading(observed('changeBytesPerDay', GIB), 'As the agent sees it being written.'),
    // An idle database would make every kind of replication look free.
    tps: reading(
      commits || undefined,
      'The commit rate that the agent sees. The peak may be higher: a benchmark finds it.',
    ),
    clients: reading(
      commits && clients ? Math.ceil(clients) : undefined,
      'The clients that the agent sees writing.',
    ),
    snapshotSeconds: takes('snapshot'),
    exportSeconds: takes('backup'),
    restoreMiBPerSecond: reading(
      rates.length > 0 ? Math.min(...rates) / 1024 ** 2 : undefined,
      'The restore rate that is reported for it.',
    ),
    replicaLagSeconds: reading(
      lags.length > 0 ? Math.ceil(Math.max(1, ...lags)) : undefined,
      'The longest lag in the last hour, of the asynchronous replicas that kept up.',
    ),
  };
}
