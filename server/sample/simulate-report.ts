import type { Report, ReportedWorkload, WorkloadRef } from '../ingest/report-schema';
import { covers, type Instant } from '../model/vocabulary';
import type {
  ClusterBlueprint,
  DatasetBlueprint,
  Follower,
  ReportedCopy,
  ReportedDataset,
  WorkloadBlueprint,
} from './blueprint';
import { disruptions, lagPoints } from './lag';
import { declaredSchedules, restorePoints } from './restore-points';
import type { Slot } from './timetable';

const refOf = ({ namespace, kind, name }: WorkloadBlueprint): WorkloadRef => ({ namespace, kind, name });

const keyOf = (cluster: ClusterBlueprint, workload: WorkloadBlueprint): string =>
  `${cluster.seed}/${workload.namespace}/${workload.name}`;

function followerCopy(follower: Follower): ReportedCopy {
  const copy: ReportedCopy & Partial<Pick<Follower, 'lagSeconds' | 'stalls'>> = { ...follower };
  delete copy.lagSeconds;
  delete copy.stalls;
  return copy;
}

function datasetAt(blueprint: DatasetBlueprint, key: string, at: Instant): ReportedDataset {
  const { primary, followers = [], series = [], quorum, ...rest } = blueprint;
  const inSync = followers.filter(
    (follower) => follower.lagSeconds === 0 && !disruptions(follower).some((span) => covers(span, at)),
  );
  const members = [primary, ...inSync].map(({ id }) => id);
  return {
    ...rest,
    copies: [
      { ...primary, kind: 'primary' },
      ...followers.map(followerCopy),
      ...series.flatMap((one) => restorePoints(one, `${key}/${one.id}`, at)),
    ],
    quorums: quorum ? [{ ...quorum, acks: Math.min(quorum.acks, members.length), members }] : [],
    schedules: declaredSchedules(series, at),
  };
}

function workloadAt(cluster: ClusterBlueprint, workload: WorkloadBlueprint, at: Instant): ReportedWorkload {
  const { labels, annotations, namespaceAnnotations, findings, datasets } = workload;
  return {
    ...refOf(workload),
    labels,
    annotations,
    namespaceAnnotations,
    findings,
    datasets: datasets.map((dataset) => datasetAt(dataset, keyOf(cluster, workload), at)),
  };
}

/** Saves simulating each moment twice: for its own report, and to find what the next one changes. */
const lastSimulated = new WeakMap<WorkloadBlueprint, { at: Instant; text: string }>();

function textAt(cluster: ClusterBlueprint, workload: WorkloadBlueprint, at: Instant): string {
  const last = lastSimulated.get(workload);
  return last?.at === at ? last.text : JSON.stringify(workloadAt(cluster, workload, at));
}

function sourcesAt(cluster: ClusterBlueprint, at: Instant): Report['sources'] {
  const names = cluster.workloads
    .flatMap(({ datasets }) => datasets)
    .flatMap(({ primary, followers = [], series = [] }) => [primary, ...followers, ...series])
    .map(({ source }) => source);
  const failures = cluster.workloads.flatMap((workload) =>
    (workload.blindSpots ?? []).filter((spot) => covers(spot, at)).map((spot) => ({ ...spot, workload })),
  );
  return [...new Set(names)].map((name) => {
    const own = failures.filter(({ source }) => source === name);
    return own[0]
      ? { name, ok: false, error: own[0].error, workloads: own.map(({ workload }) => refOf(workload)) }
      : { name, ok: true };
  });
}

function lagLines(cluster: ClusterBlueprint, since: Instant, at: Instant): Report['lag'] {
  return cluster.workloads.flatMap((workload) =>
    workload.datasets.flatMap((dataset) =>
      (dataset.followers ?? []).flatMap((follower) => {
        const spots = (workload.blindSpots ?? []).filter(({ source }) => source === follower.source);
        if (spots.some((spot) => spot.from < at && at < spot.until)) return [];
        const from = spots.some((spot) => covers(spot, since)) ? at : since;
        const points = lagPoints(follower, `${keyOf(cluster, workload)}/${follower.id}`, from, at);
        return [{ ...refOf(workload), dataset: dataset.id, copy: follower.id, points }];
      }),
    ),
  );
}

/**
 * The report that a cluster's agent would send in `slot`. The first report, and the first after an outage,
 * is complete. Any other lists only the workloads that changed since `previous`.
 */
export function simulateReport(cluster: ClusterBlueprint, slot: Slot, previous: Slot | null): Report {
  const { at, intervalSeconds } = slot;
  const since = previous && previous.at + previous.intervalSeconds * 1000 >= at ? previous.at : null;
  const workloads = cluster.workloads.flatMap((workload) => {
    const current = workloadAt(cluster, workload, at);
    const before = since === null ? null : textAt(cluster, workload, since);
    const text = JSON.stringify(current);
    lastSimulated.set(workload, { at, text });
    return text === before ? [] : [current];
  });
  const time = new Date(at).toISOString();
  return {
    id: `simulated-${time}`,
    observedAt: time,
    sentAt: time,
    intervalSeconds,
    complete: since === null,
    agentVersion: 'simulated',
    sources: sourcesAt(cluster, at),
    workloads,
    lag: lagLines(cluster, since ?? at, at),
  };
}
