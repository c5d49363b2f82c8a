import type { NextAuthOptions } from 'next-auth';
import CredentialsProvider from 'next-auth/providers/credentials';
import { headers } from 'next/headers';
import { AppError } from '../platform/errors';
import { derivedKey } from '../platform/keys';
import { log } from '../platform/logging';
import { settings } from '../platform/settings';
import { COOKIE_OPTIONS, cookieName, SESSION_COOKIE, SESSION_SECONDS } from './cookies';
import { checkCredentials } from './credentials';

async function authorize(given: object = {}): Promise<{ id: string; email: string } | null> {
  try {
    return await checkCredentials(given);
  } catch (error) {
    if (error instanceof AppError && error.code === 'unauthenticated') return null;
    if (error instanceof AppError) throw error;
    // NextAuth puts the message in the address bar.
    log.error({ err: error }, 'Sign-in failed');
    throw new Error('Sign-in is unavailable.', { cause: error });
  }
}

/** Keeps people on this server, under the name that they came by: their cookie is only good there. */
async function redirect({ url }: { url: string }): Promise<string> {
  const { publicUrl, hasPublicUrl } = settings();
  const asked = `http://${(await headers()).get('host') ?? ''}`;
  const { origin } = new URL(hasPublicUrl || !URL.canParse(asked) ? publicUrl : asked);
  const target = URL.canParse(url, origin) ? new URL(url, origin) : undefined;
  return target?.origin === origin ? target.href : origin;
}

export function authOptions(): NextAuthOptions {
  return {
    secret: derivedKey('sessions'),
    session: { strategy: 'jwt', maxAge: SESSION_SECONDS },
    pages: { signIn: '/sign-in', error: '/sign-in' },
    providers: [CredentialsProvider({ credentials: { email: {}, password: {} }, authorize })],
    callbacks: { redirect },
    cookies: {
      sessionToken: { name: SESSION_COOKIE, options: COOKIE_OPTIONS },
      csrfToken: { name: cookieName('csrf'), options: COOKIE_OPTIONS },
      callbackUrl: { name: cookieName('callback'), options: COOKIE_OPTIONS },
    },
  };
}
