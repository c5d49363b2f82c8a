import { createHash, randomBytes } from 'node:crypto';
import { forOrganisation, type OrgDb } from './database';

/** The organisation, so that even a visitor's read is scoped to one, and then 256 random bits. */
const TOKEN = /^([0-9a-f]{32})[\w-]{43}$/;

export const sha256 = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex');

/** Store only the hash, so that the link can never be shown again. */
export function newShareToken(db: OrgDb): { token: string; hash: string } {
  const token = db.organisationId.replaceAll('-', '') + randomBytes(32).toString('base64url');
  return { token, hash: sha256(token) };
}

export function readShareToken(token: string): { db: OrgDb; hash: string } | null {
  const [, organisationId] = TOKEN.exec(token) ?? [];
  return organisationId ? { db: forOrganisation(organisationId), hash: sha256(token) } : null;
}
