import type { OrgDb } from '../platform/database';
import { seal } from '../platform/sealing';
import { checkHostOnSave } from './address-rule';
import type { HeartbeatView } from './views';

export async function loadHeartbeat(db: OrgDb): Promise<HeartbeatView | null> {
  const [row] = await db.sql<HeartbeatView>(
    'SELECT hint, called_at AS "calledAt", error FROM heartbeat WHERE organisation_id = $1',
  );
  return row ?? null;
}

/** Null stops the calls. */
export async function saveHeartbeat(db: OrgDb, url: string | null): Promise<void> {
  if (url === null) return void (await db.prisma.heartbeat.deleteMany());
  const { hostname } = new URL(url);
  await checkHostOnSave(hostname, 'url');
  await db.sql(
    `INSERT INTO heartbeat (organisation_id, sealed, hint) VALUES ($1, $2, $3)
     ON CONFLICT (organisation_id) DO UPDATE SET (sealed, hint, called_at, error) = ($2, $3, NULL, NULL)`,
    [seal(db.organisationId, url), hostname],
  );
}
