import { z } from 'zod';
import type { Edit } from '../fleet/tiers';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { timestamp } from '../platform/timestamp';
import { compose, loadFigures } from './compose';
import { activeSilences, silenceOver } from './silences';
import { loadTroubles } from './trouble-store';
import type { AlertPage, AlertView } from './views';

const MOST_WORKLOADS_SHOWN = 500;

export const alertQuerySchema = z.object({
  state: z.enum(['open', 'past']).default('open'),
  workloadId: z.guid().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.guid().optional(),
});

type Row = Pick<AlertView, 'id' | 'resolvedAt' | 'deliveries'> & {
  fired: boolean;
  by: string | null;
  acknowledgedAt: Instant | null;
};

async function loadAlerts(
  db: OrgDb,
  where: string,
  params: unknown[],
  { limit, shown }: { limit: number; shown: number },
  now: Instant,
): Promise<AlertView[]> {
  const count = (state: string): string => `'${state}', count(*) FILTER (WHERE state = '${state}')`;
  const rows = await db.sql<Row>(
    `SELECT id, resolved_at AS "resolvedAt", fired_at IS NOT NULL AS fired, acknowledged_by AS by, acknowledged_at AS "acknowledgedAt", (
       SELECT json_build_object(${['sent', 'pending', 'failed'].map(count).join()}) FROM delivery WHERE alert_id = alert.id
     ) AS deliveries
     FROM alert WHERE organisation_id = $1 AND ${where} ORDER BY opened_at DESC, id DESC LIMIT ${limit}`,
    params,
  );
  const troubles = await loadTroubles(db.sql, 'alert_id = ANY($2::uuid[])', [rows.map(({ id }) => id)]);
  const figures = await loadFigures(
    db.sql,
    troubles.filter(({ endedAt }) => endedAt === null),
    now,
  );
  const silences = await activeSilences(db.sql, now);
  return rows.flatMap(({ fired, by, acknowledgedAt, ...row }): AlertView[] => {
    const own = troubles.filter(({ alertId }) => alertId === row.id);
    const open = own.filter(({ endedAt }) => endedAt === null);
    if (own.length === 0) return [];
    const { event, alertId, at, ...told } =
      open.length > 0
        ? compose('firing', open, figures, now, shown)
        : compose('firing', own, new Map(), now, shown);
    const [silence, ...others] = open.map((trouble) => silenceOver(trouble, silences));
    return [
      {
        ...row,
        ...told,
        state:
          open.length > 0
            ? fired
              ? 'firing'
              : 'pending'
            : own.every(({ superseded }) => superseded)
              ? 'superseded'
              : 'resolved',
        acknowledged: by === null || acknowledgedAt === null ? null : { by, at: acknowledgedAt },
        silenced: silence && others.every(Boolean) ? { reason: silence.reason, until: silence.until } : null,
      },
    ];
  });
}

/** Newest first. */
export async function listAlerts(
  db: OrgDb,
  { state, workloadId, limit, cursor }: z.output<typeof alertQuerySchema>,
  now: Instant,
): Promise<AlertPage> {
  const alerts = await loadAlerts(
    db,
    `(resolved_at IS NULL) = $2 AND ($3::uuid IS NULL OR id IN (SELECT alert_id FROM trouble WHERE workload_id = $3))
     AND ($4::uuid IS NULL OR (opened_at, id) < (SELECT opened_at, id FROM alert WHERE organisation_id = $1 AND id = $4))`,
    [state === 'open', workloadId, cursor],
    { limit: limit + 1, shown: 5 },
    now,
  );
  return {
    at: now,
    items: alerts.slice(0, limit),
    nextCursor: alerts.length > limit ? (alerts[limit - 1]?.id ?? null) : null,
  };
}

const noSuchAlert = (): AppError => new AppError('not-found', 'There is no such alert.', 'id');

export async function alertDetail(db: OrgDb, id: string, now: Instant): Promise<AlertView> {
  const [alert] = await loadAlerts(db, 'id = $2', [id], { limit: 1, shown: MOST_WORKLOADS_SHOWN }, now);
  if (!alert) throw noSuchAlert();
  return alert;
}

/** Stops the reminders. The resolution is still sent. */
export async function acknowledge(db: OrgDb, id: string, { author, now }: Edit): Promise<void> {
  const found = await db.sql(
    `UPDATE alert SET acknowledged_by = coalesce(acknowledged_by, $3), acknowledged_at = coalesce(acknowledged_at, $4)
     WHERE organisation_id = $1 AND id = $2 RETURNING 1`,
    [id, author, timestamp(now)],
  );
  if (found.length === 0) throw noSuchAlert();
}
