import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';
import { AppError } from '../platform/errors';
import { settings } from '../platform/settings';

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
const SAVE_LOOKUP_MS = 2000;

export const webUrlSchema = z
  .string()
  .trim()
  .max(2000)
  .pipe(z.url({ protocol: /^https?$/, error: 'Enter an http or https URL.' }));

/** Only an ordinary address on the internet: nothing loopback, private, link-local, translated or reserved. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_UNICAST));
}

/** Resolves a host once. A connection that uses the answer can reach only the addresses that were checked. */
export async function checkedLookup(host: string, field?: string): Promise<LookupFunction> {
  const addresses = await lookup(host.replace(/^\[|\]$/g, ''), { all: true });
  if (settings().allowPrivateWebhooks || addresses.every(({ address }) => isPublicAddress(address)))
    return (_host, { all }, done) =>
      process.nextTick(() =>
        all ? done(null, addresses) : done(null, addresses[0]?.address ?? '', addresses[0]?.family),
      );
  const message =
    'This host has a loopback, private or link-local address. The server allows those only with HIGHWATER_ALLOW_PRIVATE_WEBHOOKS set.';
  throw new AppError('invalid', message, field);
}

/** A name that does not resolve now may later, and is checked again at each connection. */
export async function checkHostOnSave(host: string, field: string): Promise<void> {
  await Promise.race([checkedLookup(host, field), sleep(SAVE_LOOKUP_MS, undefined, { ref: false })]).catch(
    (error: unknown) => {
      if (error instanceof AppError) throw error;
    },
  );
}
