import { systemDatabase } from '../platform/database';
import { AppError } from '../platform/errors';
import { emailSchema, passwordSchema } from './fields';
import { verifyPassword } from './passwords';

const TRIES_PER_WINDOW = 10;
const WINDOW_MS = 60_000;

const shared = globalThis as { highwaterSignInTries?: Map<string, { count: number; until: number }> };
const tries = (shared.highwaterSignInTries ??= new Map());

/** Slows guessing. A try counts before it is checked, so sending many at once gains nothing. */
function countTry(email: string, now: number): void {
  for (const [key, { until }] of tries) if (until <= now) tries.delete(key);
  const window = tries.get(email) ?? { count: 0, until: now + WINDOW_MS };
  tries.set(email, window);
  if (++window.count > TRIES_PER_WINDOW) {
    throw new AppError('rate-limited', 'Too many tries. Wait a minute, then sign in again.');
  }
}

export async function checkCredentials(
  given: { email?: unknown; password?: unknown },
  now: number = Date.now(),
): Promise<{ id: string; email: string }> {
  const email = emailSchema.safeParse(given.email).data;
  const password = passwordSchema.safeParse(given.password).data;
  if (email && password) {
    countTry(email, now);
    const user = await systemDatabase().prisma.user.findUnique({ where: { email } });
    if ((await verifyPassword(password, user?.passwordHash)) && user) {
      tries.delete(email);
      return { id: user.id, email };
    }
  }
  throw new AppError('unauthenticated', 'That email and password do not match.');
}
