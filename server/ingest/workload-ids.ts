import { workloadKey, type WorkloadName } from '../fleet/workload-key';
import type { Sql } from '../platform/database';

/** The id of each workload by its key. Those of `named` that are new are added. */
export async function workloadIds(
  sql: Sql,
  clusterId: string,
  named: string[],
  { withAllOthers }: { withAllOthers: boolean },
): Promise<Map<string, string>> {
  if (named.length === 0 && !withAllOthers) return new Map();
  const rows = await sql<WorkloadName & { id: string }>(
    `WITH named AS (
       SELECT key ->> 0 AS namespace, key ->> 1 AS kind, key ->> 2 AS name FROM unnest($3::jsonb[]) AS key
     ), added AS (
       INSERT INTO workload (id, organisation_id, cluster_id, namespace, kind, name)
       SELECT gen_random_uuid(), $1, $2, namespace, kind, name FROM named
       ON CONFLICT DO NOTHING RETURNING id, namespace, kind, name
     )
     SELECT * FROM added
     UNION ALL
     SELECT id, namespace, kind, name FROM workload
     WHERE organisation_id = $1 AND cluster_id = $2
       ${withAllOthers ? '' : 'AND (namespace, kind, name) IN (SELECT * FROM named)'}`,
    [clusterId, named],
  );
  return new Map(rows.map((row) => [workloadKey(row), row.id]));
}
