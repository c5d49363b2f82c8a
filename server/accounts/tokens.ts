import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { systemDatabase, type OrgDb } from '../platform/database';
import { sha256 } from '../platform/share-token';
import { AppError } from '../platform/errors';
import { checked, nameSchema } from './fields';

export interface TokenGrant {
  organisationId: string;
  /** Set for an agent token, which can push for that cluster and do nothing else. */
  clusterId: string | null;
  name: string;
}

export interface TokenListing {
  id: string;
  name: string;
  clusterId: string | null;
  createdAt: Date;
}

const isUuid = (id: string): boolean => z.guid().safeParse(id).success;

/** Returns the token. Only its hash is stored, so it can never be shown again. */
export async function issueToken(db: OrgDb, input: { name: string; clusterId?: string }): Promise<string> {
  const { clusterId } = input;
  const name = checked(nameSchema, input.name, 'name');
  if (clusterId !== undefined) {
    const known = isUuid(clusterId) && (await db.prisma.cluster.count({ where: { id: clusterId } }));
    if (!known) throw new AppError('not-found', 'There is no such cluster.', 'clusterId');
  }
  // A token is 256 random bits, so a fast hash is as safe as a slow one.
  const token = `${clusterId ? 'hw_agent' : 'hw_api'}_${randomBytes(32).toString('hex')}`;
  await db.prisma.token.create({
    data: { organisationId: db.organisationId, clusterId, name, hash: sha256(token) },
  });
  return token;
}

/** Takes a token, or the whole Authorization header. */
export async function authenticateToken(bearer: string | null | undefined): Promise<TokenGrant | null> {
  const token = bearer?.trim().replace(/^Bearer\s+/i, '');
  if (!token) return null;
  const [grant] = await systemDatabase().sql<TokenGrant>(
    'SELECT organisation_id AS "organisationId", cluster_id AS "clusterId", name FROM token WHERE hash = $1',
    [sha256(token)],
  );
  return grant ?? null;
}

export function listTokens(db: OrgDb): Promise<TokenListing[]> {
  return db.prisma.token.findMany({
    select: { id: true, name: true, clusterId: true, createdAt: true },
    orderBy: { id: 'asc' },
  });
}

export async function revokeToken(db: OrgDb, id: string): Promise<void> {
  const revoked = isUuid(id) && (await db.prisma.token.deleteMany({ where: { id } })).count;
  if (!revoked) throw new AppError('not-found', 'There is no such token.', 'id');
}
