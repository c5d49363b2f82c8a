import type { Identity } from '../model/facts';
import type { Sql } from '../platform/database';

const MOST_PEERS = 10;

/**
 * SQL for the ids of workloads in other clusters that may hold members of the same database as the workload `id`.
 * Clones share an identity too, so one of the two must at some time have been a standby.
 */
export const peersOf = (id: string): string => `
  SELECT DISTINCT peer.workload_id AS id FROM dataset_identity own
  JOIN dataset_identity peer ON peer.organisation_id = $1 AND peer.system = own.system AND peer.standby <> own.standby
  JOIN workload here ON here.id = own.workload_id
  JOIN workload there ON there.id = peer.workload_id AND there.cluster_id <> here.cluster_id
  WHERE own.workload_id = ${id} ORDER BY 1 DESC LIMIT ${MOST_PEERS}`;

export async function noteIdentities(sql: Sql, seen: (Identity & { workloadId: string })[]): Promise<void> {
  if (seen.length === 0) return;
  await sql(
    `INSERT INTO dataset_identity (organisation_id, workload_id, system, standby)
     SELECT $1, * FROM unnest($2::uuid[], $3::text[], $4::bool[]) ON CONFLICT DO NOTHING`,
    [
      seen.map(({ workloadId }) => workloadId),
      seen.map(({ system }) => system),
      seen.map(({ standby }) => !!standby),
    ],
  );
}
