import { BlockList, isIP } from 'node:net';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

export function isLoopback(hostname: string): boolean {
  const name = hostname.trim().replace(/^\[|\]$/g, '');
  const family = isIP(name);
  return family ? LOOPBACK.check(name, family === 6 ? 'ipv6' : 'ipv4') : name.toLowerCase() === 'localhost';
}

/**
 * Whether a request was made on this machine, by one of our own pages. Listening on loopback does not
 * show that: another site can post to it, point its own name at it, or be proxied to it.
 */
export function comesFromThisMachine(headers: Pick<Headers, 'get'>): boolean {
  const address = `http://${headers.get('host') ?? ''}`;
  if (!URL.canParse(address)) return false;
  const { hostname, host } = new URL(address);
  const origin = headers.get('origin') ?? '';
  const senders = headers.get('x-forwarded-for')?.split(',') ?? [];
  return (
    isLoopback(hostname) && URL.canParse(origin) && new URL(origin).host === host && senders.every(isLoopback)
  );
}
