import { setTimeout as sleep } from 'node:timers/promises';
import { createOrganisation } from '../accounts/organisations';
import { assessOrganisation } from '../fleet/assessment';
import { createCluster } from '../fleet/clusters';
import type { Instant } from '../model/vocabulary';
import { forOrganisation, systemDatabase } from '../platform/database';
import { log } from '../platform/logging';
import { catchUp } from './catch-up';
import { sampleClusters } from './sample-clusters';

interface Sample {
  id: string;
  /** The fleet's incidents are dated from this. */
  createdAt: Date;
}

/** The user's sample fleet, made on the first call, with its history assessed up to `now`. */
export async function openSampleFleet(userId: string, now: Instant): Promise<{ organisationId: string }> {
  return inTurn(async () => {
    const existing = await systemDatabase().prisma.organisation.findFirst({
      where: { sample: true, memberships: { some: { userId } } },
    });
    const { id, createdAt } = existing ?? (await createSample(userId, now));
    const db = forOrganisation(id);
    await catchUp(db, createdAt.getTime(), now);
    await assessOrganisation(db, now);
    return { organisationId: id };
  });
}

/** Call every few seconds. After downtime it first fills in the reports that were missed. */
export async function keepSamplesLive(now: Instant): Promise<void> {
  const samples = await systemDatabase().sql<{ id: string; createdAt: Instant }>(
    `SELECT id, created_at AS "createdAt" FROM organisation o
     WHERE sample AND EXISTS (SELECT FROM membership WHERE organisation_id = o.id)`,
  );
  for (const { id, createdAt } of samples) {
    await ifFree(() => catchUp(forOrganisation(id), createdAt, now)).catch((error) =>
      log.error({ err: error, organisationId: id }, 'A sample fleet could not be brought up to date'),
    );
  }
}

async function createSample(userId: string, now: Instant): Promise<Sample> {
  const { id } = await createOrganisation({ name: 'Sample fleet', sample: true });
  for (const { name } of sampleClusters(now)) await createCluster(forOrganisation(id), name);
  // The user joins last, and so never finds a fleet that lacks a cluster.
  return systemDatabase().prisma.organisation.update({
    where: { id },
    data: { createdAt: new Date(now), memberships: { create: { userId } } },
  });
}

/** One simulation runs at a time over all processes. Null if another is running. */
function ifFree<T>(work: () => Promise<T>): Promise<{ result: T } | null> {
  return systemDatabase().transaction(async (sql) => {
    const [lock] = await sql<{ taken: boolean }>(
      `SELECT pg_try_advisory_xact_lock(hashtext('sample fleet')) AS taken`,
    );
    return lock?.taken ? { result: await work() } : null;
  });
}

/** Waits without holding a connection, which the running simulation may need. */
async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  for (;;) {
    const done = await ifFree(work);
    if (done) return done.result;
    await sleep(100);
  }
}
