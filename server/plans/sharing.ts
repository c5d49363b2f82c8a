import { createHash, randomBytes } from 'node:crypto';
import type { Instant } from '../model/vocabulary';
import { forOrganisation, type OrgDb } from '../platform/database';
import { noSuchPlan, type Frozen } from './saved-plans';
import type { SharedPlan } from './views';

/** The organisation, so that even this read is scoped to one, and then 256 random bits. */
const TOKEN = /^([0-9a-f]{32})[\w-]{43}$/;

const hashOf = (token: string): string => createHash('sha256').update(token).digest('hex');

/** A new link ends the last one. Only its hash is stored, so it can never be shown again. */
export async function sharePlan(db: OrgDb, id: string, shared: boolean): Promise<{ path: string | null }> {
  const token = shared ? db.organisationId.replaceAll('-', '') + randomBytes(32).toString('base64url') : null;
  const { count } = await db.prisma.savedPlan.updateMany({
    where: { id },
    data: { shareHash: token && hashOf(token) },
  });
  if (count === 0) noSuchPlan();
  return { path: token && `/shared/plans/${token}` };
}

/** Needs no session. It gives neither the author, the price book nor anything live. */
export async function sharedPlan(token: string): Promise<SharedPlan | null> {
  const [, organisationId] = TOKEN.exec(token) ?? [];
  if (!organisationId) return null;
  const [row] = await forOrganisation(organisationId).sql<{ name: string; savedAt: Instant; frozen: Frozen }>(
    'SELECT name, saved_at AS "savedAt", frozen FROM saved_plan WHERE organisation_id = $1 AND share_hash = $2',
    [hashOf(token)],
  );
  if (!row) return null;
  const { inputs, origins, notes, plan, option, handouts, workloadName } = row.frozen;
  return {
    name: row.name,
    savedAt: row.savedAt,
    inputs,
    origins,
    notes,
    plan,
    option,
    handouts,
    workloadName,
  };
}
