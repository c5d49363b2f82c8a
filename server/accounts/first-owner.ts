import { createHash, timingSafeEqual } from 'node:crypto';
import { headers } from 'next/headers';
import { systemDatabase } from '../platform/database';
import { AppError } from '../platform/errors';
import { derivedKey } from '../platform/keys';
import { settings } from '../platform/settings';
import { comesFromThisMachine, isLoopback } from './loopback';
import { createOwner, type NewOwner, type Owner } from './owners';

export async function needsOwner(): Promise<boolean> {
  return !(await systemDatabase().prisma.user.findFirst({ select: { id: true } }));
}

export function setupNeedsLink(): boolean {
  const { host, publicUrl } = settings();
  return !isLoopback(host) || !isLoopback(new URL(publicUrl).hostname);
}

/** The same from every replica and across restarts, and worthless once there is an owner. */
export function setupLink(): string {
  return `${settings().publicUrl}/setup?token=${derivedKey('first owner')}`;
}

export function isSetupToken(token: string | undefined): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(token?.trim() ?? ''), digest(derivedKey('first owner')));
}

export async function createFirstOwner(
  input: NewOwner & { setupToken?: string },
  requestHeaders?: Pick<Headers, 'get'>,
): Promise<Owner> {
  if (!isSetupToken(input.setupToken)) {
    if (setupNeedsLink()) {
      throw new AppError('forbidden', "Open the one-time link in the server's log to create the owner.");
    }
    if (!comesFromThisMachine(requestHeaders ?? (await headers()))) {
      throw new AppError(
        'forbidden',
        `Create the owner at ${settings().publicUrl}, or set HIGHWATER_PUBLIC_URL and use the link in the log.`,
      );
    }
  }
  return createOwner(input, { onlyIfFirst: true });
}

/** Plain text at every log level: without this line nobody could get in. */
export async function announceSetupLink(): Promise<void> {
  if (setupNeedsLink() && (await needsOwner())) {
    process.stdout.write(`Create the owner with this one-time link: ${setupLink()}\n`);
  }
}
