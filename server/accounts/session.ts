import { decode, encode } from 'next-auth/jwt';
import { cookies } from 'next/headers';
import { derivedKey } from '../platform/keys';
import { ACTIVE_ORGANISATION_COOKIE, COOKIE_OPTIONS, SESSION_COOKIE, SESSION_SECONDS } from './cookies';
import { checkCredentials } from './credentials';

export async function sessionUserId(): Promise<string | undefined> {
  const token = (await cookies()).get(SESSION_COOKIE)?.value;
  const claims = await decode({ token, secret: derivedKey('sessions') }).catch(() => null);
  return claims?.sub;
}

/** For server actions. Sets the same session cookie as NextAuth's own route. */
export async function signIn(credentials: { email: string; password: string }): Promise<void> {
  const { id, email } = await checkCredentials(credentials);
  const maxAge = SESSION_SECONDS;
  const token = await encode({ token: { sub: id, email }, secret: derivedKey('sessions'), maxAge });
  (await cookies()).set(SESSION_COOKIE, token, { ...COOKIE_OPTIONS, maxAge });
}

export async function signOut(): Promise<void> {
  const jar = await cookies();
  for (const name of [SESSION_COOKIE, ACTIVE_ORGANISATION_COOKIE]) {
    jar.set(name, '', { ...COOKIE_OPTIONS, maxAge: 0 });
  }
}

/** Only a preference: membership is checked each time that it is read. */
export async function switchOrganisation(id: string): Promise<void> {
  (await cookies()).set(ACTIVE_ORGANISATION_COOKIE, id, { ...COOKIE_OPTIONS, maxAge: SESSION_SECONDS });
}
