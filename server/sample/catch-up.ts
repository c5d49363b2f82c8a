import { ingestReport } from '../ingest/ingest-report';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import type { ClusterBlueprint } from './blueprint';
import { historyStart, sampleClusters } from './sample-clusters';
import { simulateReport } from './simulate-report';
import { slotsAfter, type Slot } from './timetable';

/** Sends every report that the fleet's agents owe by `now`. What was ingested says where each left off. */
export async function catchUp(db: OrgDb, epoch: Instant, now: Instant): Promise<void> {
  const clusters = await db.prisma.cluster.findMany({ include: { reporters: { where: { name: 'agent' } } } });
  for (const blueprint of sampleClusters(epoch)) {
    const cluster = clusters.find(({ name }) => name === blueprint.name);
    if (!cluster) continue;
    const [agent] = cluster.reporters;
    let previous: Slot | null = agent?.lastObservedAt
      ? { at: agent.lastObservedAt.getTime(), intervalSeconds: agent.intervalSeconds }
      : null;
    for (const slot of slotsAfter(blueprint, previous ?? historyStart(epoch), now)) {
      await send(db, cluster.id, blueprint, slot, previous);
      previous = slot;
    }
  }
}

async function send(
  db: OrgDb,
  clusterId: string,
  blueprint: ClusterBlueprint,
  slot: Slot,
  previous: Slot | null,
): Promise<void> {
  // Each arrives at its own moment, so it is neither late nor skewed.
  const { rejected } = await ingestReport(db, clusterId, simulateReport(blueprint, slot, previous), slot.at);
  if (rejected.length > 0)
    throw new Error(`Ingest refused part of a sample report: ${JSON.stringify(rejected)}`);
}
