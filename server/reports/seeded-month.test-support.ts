import { createCluster } from '../fleet/clusters';
import { saveTier } from '../fleet/tiers';
import { retireWorkload } from '../fleet/workload-detail';
import { ingestReport } from '../ingest/ingest-report';
import { at, replica, scriptedCluster, snapshot, workload } from '../ingest/scripted-cluster.test-support';
import type { OrgDb } from '../platform/database';
import {
  INTERVAL,
  lagOf,
  LATE,
  LIVES,
  REPORTS,
  SNAPSHOT_TAKES,
  TIER_VERSIONS,
  type Life,
} from './ledger.test-support';
import { setTimeZone } from './period';

const KEPT_SNAPSHOTS = 6;

export const iso = (time: number): string => new Date(time * 1000).toISOString();

function listing(life: Life, time: number) {
  const { inTier, corruptionRpo, optOut, application } = life.settings.findLast(({ from }) => from <= time)!;
  const snapshots = life.cuts
    .filter((cut) => cut + SNAPSHOT_TAKES <= time)
    .slice(-KEPT_SNAPSHOTS)
    .map((cut) => snapshot(cut - at(0) / 1000, { usableFrom: iso(cut + SNAPSHOT_TAKES) }));
  return workload(life.name, [...snapshots, ...(life.lag ? [replica()] : [])], {
    ...(inTier && { 'highwater.dev/tier': 'Books' }),
    ...(corruptionRpo && { 'highwater.dev/rpo.corruption': `${corruptionRpo}s` }),
    ...(optOut && { 'highwater.dev/ignore': optOut }),
    ...(application && { 'highwater.dev/application': application }),
  });
}

function reportOf(cluster: Life['cluster'], time: number, arrives: number) {
  const previous = REPORTS[cluster].findLast((each) => each < time) ?? time - 60;
  const alive = LIVES.filter(
    (life) => life.cluster === cluster && life.settings[0]!.from <= time && time < (life.deleted ?? Infinity),
  );
  return {
    ...{ id: `report-${time}`, observedAt: iso(time), sentAt: iso(arrives), intervalSeconds: INTERVAL },
    complete: true,
    workloads: alive.map((life) => listing(life, time)),
    lag: alive.flatMap(({ name, lag }) => {
      if (!lag) return [];
      const corners = lag.map(([corner]) => corner).filter((corner) => previous < corner && corner < time);
      const points = [previous, ...corners, time].map((moment) => [moment - time, lagOf(lag, moment)]);
      return { namespace: 'shop', kind: 'StatefulSet', name, dataset: 'db', copy: 'standby', points };
    }),
  };
}

/** Plays the ledger into a new organisation. `between` runs after each event, with the time of the next. */
export async function seedMonth(
  between?: (db: OrgDb, from: number, until: number) => Promise<void>,
): Promise<OrgDb> {
  const { db, clusterId } = await scriptedCluster();
  const clusters = { prod: clusterId, edge: (await createCluster(db, 'edge')).id };
  await setTimeZone(db, 'Europe/Berlin');
  const events: [time: number, happen: () => Promise<unknown>][] = [];
  let id: string | undefined;
  for (const { from, author, objective, rpo } of TIER_VERSIONS) {
    const targets = { zone: { rpoSeconds: rpo.zone }, corruption: { rpoSeconds: rpo.corruption } };
    const definition = { name: 'Books', description: '', targets, objective, responseSeconds: 600 };
    events.push([
      from,
      async () => ({ id } = await saveTier(db, { id, definition }, { author, now: from * 1000 })),
    ]);
  }
  for (const cluster of ['prod', 'edge'] as const) {
    for (const time of REPORTS[cluster]) {
      const arrives = time === LATE.observed ? LATE.arrives : time;
      events.push([
        arrives,
        () => ingestReport(db, clusters[cluster], reportOf(cluster, time, arrives), arrives * 1000),
      ]);
    }
  }
  for (const { name, retired } of LIVES) {
    const find = () => db.prisma.workload.findFirstOrThrow({ where: { name } });
    if (retired) events.push([retired, async () => retireWorkload(db, (await find()).id, retired * 1000)]);
  }
  events.sort(([a], [b]) => a - b);
  for (const [index, [time, happen]] of events.entries()) {
    await happen();
    await between?.(db, time, events[index + 1]?.[0] ?? time);
  }
  return db;
}
