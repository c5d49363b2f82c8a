import { z } from 'zod';
import { nameSchema } from '../accounts/fields';
import { issueToken } from '../accounts/tokens';
import { vouchedUntil } from '../model/lag-curve';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { settings } from '../platform/settings';
import { parseInput } from '../platform/validation';
import { SKEW_FINDING_SECONDS } from './contact-value';
import { ensureStarterTiers } from './tiers';
import type { ClusterHealth, ReporterHealth } from './views';

export const newClusterSchema = z.object({ name: nameSchema });

export const clusterAccessSchema = z.object({
  id: z.string(),
  name: z.string(),
  agentToken: z.string().describe('Shown once. It can push for this cluster and do nothing else.'),
  url: z.string().describe("The agent's HIGHWATER_URL."),
});
export type ClusterAccess = z.output<typeof clusterAccessSchema>;

export async function createCluster(db: OrgDb, givenName: string): Promise<ClusterAccess> {
  const { name } = parseInput(newClusterSchema, { name: givenName });
  await ensureStarterTiers(db);
  const [cluster] = await db.prisma.cluster.createManyAndReturn({
    data: { organisationId: db.organisationId, name },
    skipDuplicates: true,
  });
  if (!cluster) throw new AppError('conflict', `There is already a cluster named ${name}.`, 'name');
  return issueAgentToken(db, cluster.id);
}

/** The cluster's earlier token stops working. */
export async function issueAgentToken(db: OrgDb, id: string): Promise<ClusterAccess> {
  const cluster = await db.prisma.cluster.findFirst({ where: { id } });
  if (!cluster) throw new AppError('not-found', 'There is no such cluster.', 'id');
  await db.prisma.token.deleteMany({ where: { clusterId: id } });
  const agentToken = await issueToken(db, { name: cluster.name, clusterId: id });
  return { id, name: cluster.name, agentToken, url: settings().publicUrl };
}

export async function listClusters(db: OrgDb, now: Instant): Promise<ClusterHealth[]> {
  const clusters = await db.sql<Pick<ClusterHealth, 'id' | 'name' | 'workloads'>>(
    `SELECT id, name, (
       SELECT count(*) FROM workload JOIN assessment ON workload_id = workload.id WHERE cluster_id = cluster.id
     ) AS workloads FROM cluster WHERE organisation_id = $1 ORDER BY name`,
  );
  const rows = await db.sql<Omit<ReporterHealth, 'silent' | 'skewed'> & { clusterId: string }>(
    `SELECT cluster_id AS "clusterId", name, agent_version AS "agentVersion", last_observed_at AS "lastContactAt",
            interval_seconds AS "intervalSeconds", skew_seconds AS "skewSeconds", missing_report AS "missingReport", sources
     FROM reporter WHERE organisation_id = $1 ORDER BY name <> 'agent', name`,
  );
  return clusters.map((cluster) => {
    const reporters = rows
      .filter(({ clusterId }) => clusterId === cluster.id)
      .map(({ clusterId, ...row }) => ({
        ...row,
        silent:
          vouchedUntil({ observedAt: row.lastContactAt ?? 0, intervalSeconds: row.intervalSeconds }) <= now,
        skewed: Math.abs(row.skewSeconds) > SKEW_FINDING_SECONDS,
      }));
    return { ...cluster, reporters, state: stateOf(reporters) };
  });
}

function stateOf(reporters: ReporterHealth[]): ClusterHealth['state'] {
  if (reporters.length === 0) return 'waiting';
  // A backup script that still reports says nothing of the cluster that the agent watched.
  const agent = reporters.find(({ name }) => name === 'agent');
  if (agent?.silent ?? reporters.every(({ silent }) => silent)) return 'silent';
  const troubled = ({ silent, skewed, missingReport, sources }: ReporterHealth): boolean =>
    silent || skewed || missingReport || sources.some(({ ok }) => !ok);
  return reporters.some(troubled) ? 'degraded' : 'connected';
}
