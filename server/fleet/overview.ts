import type { Instant, Status } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { timestamp } from '../platform/timestamp';
import { listClusters } from './clusters';
import { OVERALL } from './status-history';
import type { Attainment, Overview } from './views';
import { CURRENT_WORKLOADS, listWorkloads, noCounts, workloadQuerySchema } from './workload-list';

const DAYS = 30;
const DAY_MS = 86_400_000;

export async function overview(db: OrgDb, now: Instant): Promise<Overview> {
  const [counted, worst, uncovered, attainment, clusters] = await Promise.all([
    db.sql<{ status: Status; count: number }>(
      `SELECT status, count(*) FROM ${CURRENT_WORKLOADS} GROUP BY status`,
      [timestamp(now)],
    ),
    listWorkloads(db, workloadQuerySchema.parse({ limit: 10 }), now),
    listWorkloads(db, workloadQuerySchema.parse({ limit: 5, uncovered: true }), now),
    attainmentByDay(db, now),
    listClusters(db, now),
  ]);
  const counts = noCounts();
  for (const { status, count } of counted) counts[status] = count;
  return {
    at: now,
    counts,
    uncovered: {
      count: uncovered.total,
      examples: uncovered.items.map(({ id, cluster, namespace, kind, name }) => ({
        id,
        cluster,
        namespace,
        kind,
        name,
      })),
    },
    attention: worst.items.filter(({ status }) => status !== 'met' && status !== 'no-target'),
    attainment,
    clusters,
  };
}

async function attainmentByDay(db: OrgDb, now: Instant): Promise<Overview['attainment']> {
  const start = (Math.floor(now / DAY_MS) - DAYS + 1) * DAY_MS;
  const seconds = (standings: string): string =>
    `coalesce(extract(epoch FROM sum(least(until, day + interval '1 day') - greatest(since, day))
       FILTER (WHERE standing IN (${standings}))), 0)::float8`;
  const rows = await db.sql<Attainment & { from: Instant }>(
    `SELECT day AS "from", ${seconds("'within'")} AS "metSeconds",
            ${seconds("'breached', 'unprotected'")} AS "breachedSeconds", ${seconds("'unknown'")} AS "unknownSeconds"
     FROM (
       SELECT standing, greatest(valid_from, $3) AS since, least(valid_until, $4) AS until FROM status_span
       WHERE organisation_id = $1 AND scenario = $2 AND valid_until > $3 AND valid_from < $4 AND standing <> 'no-target'
     ) AS span, generate_series(date_trunc('day', since), until, interval '1 day') AS day
     GROUP BY day`,
    [OVERALL, timestamp(start), timestamp(now)],
  );
  const days = Array.from({ length: DAYS }, (_, index) => {
    const from = start + index * DAY_MS;
    return (
      rows.find((row) => row.from === from) ?? { from, metSeconds: 0, breachedSeconds: 0, unknownSeconds: 0 }
    );
  });
  const total = (key: keyof Attainment): number => days.reduce((sum, day) => sum + day[key], 0);
  return {
    metSeconds: total('metSeconds'),
    breachedSeconds: total('breachedSeconds'),
    unknownSeconds: total('unknownSeconds'),
    days,
  };
}
