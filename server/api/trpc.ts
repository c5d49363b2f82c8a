import { initTRPC, TRPCError } from '@trpc/server';
import superjson from 'superjson';
import { z } from 'zod';
import type { Viewer } from '../accounts/viewer';
import { AppError, type ErrorCode } from '../platform/errors';
import { log } from '../platform/logging';
import { invalidInput } from '../platform/validation';
import { UNEXPECTED } from './problems';

export interface Context {
  viewer: Viewer | null;
}

const TRPC_CODES: Record<ErrorCode, TRPCError['code']> = {
  invalid: 'BAD_REQUEST',
  unauthenticated: 'UNAUTHORIZED',
  forbidden: 'FORBIDDEN',
  'not-found': 'NOT_FOUND',
  conflict: 'CONFLICT',
  'too-large': 'PAYLOAD_TOO_LARGE',
  'unsupported-media': 'UNSUPPORTED_MEDIA_TYPE',
  'rate-limited': 'TOO_MANY_REQUESTS',
  unavailable: 'SERVICE_UNAVAILABLE',
};

const t = initTRPC.context<Context>().create({
  transformer: superjson,
  isDev: false,
  errorFormatter: ({ shape, error }) => ({
    ...shape,
    message: error.code === 'INTERNAL_SERVER_ERROR' ? UNEXPECTED : shape.message,
    data: { ...shape.data, field: error.cause instanceof AppError ? error.cause.field : undefined },
  }),
});

export const { router } = t;

/** For a signed-in member. It gets their organisation's data and nothing else. */
export const member = t.procedure.use(async ({ ctx: { viewer }, path, next }) => {
  if (!viewer) throw new TRPCError({ code: 'UNAUTHORIZED', message: 'Sign in first.' });
  const now = Date.now();
  const result = await next({ ctx: { viewer, db: viewer.db, now, edit: { author: viewer.email, now } } });
  if (result.ok) return result;
  const { cause, code } = result.error;
  const refusal = code === 'BAD_REQUEST' && cause instanceof z.ZodError ? invalidInput(cause) : cause;
  if (refusal instanceof AppError) {
    throw new TRPCError({ code: TRPC_CODES[refusal.code], message: refusal.message, cause: refusal });
  }
  if (code === 'INTERNAL_SERVER_ERROR') log.error({ err: cause, procedure: path }, 'A call failed');
  return result;
});

/** Any other id names nothing, so it is "not found" like the rest. */
export const idSchema = z.string().check(({ value }) => {
  if (!z.guid().safeParse(value).success)
    throw new AppError('not-found', 'There is nothing with this id.', 'id');
});
