import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { AppError, type ErrorCode } from '../platform/errors';
import { log } from '../platform/logging';

export const HTTP_STATUS: Record<ErrorCode, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'unsupported-media': 415,
  'rate-limited': 429,
  unavailable: 503,
};

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  field: z.string().optional().describe('The part of the request that is at fault.'),
});

export const UNEXPECTED = 'The server could not handle this request. Its log has the cause.';

/** An RFC 9457 problem document. */
export function problem(
  status: number,
  detail: string,
  extra: { field?: string; headers?: Record<string, string> } = {},
): Response {
  const body: z.output<typeof problemSchema> = {
    type: 'about:blank',
    title: STATUS_CODES[status] ?? 'Error',
    status,
    detail,
    field: extra.field,
  };
  return Response.json(body, {
    status,
    headers: { 'Content-Type': 'application/problem+json', ...extra.headers },
  });
}

export function problemFor(error: unknown): Response {
  if (error instanceof AppError) {
    const headers = error.code === 'unauthenticated' ? { 'WWW-Authenticate': 'Bearer' } : undefined;
    return problem(HTTP_STATUS[error.code], error.message, { field: error.field, headers });
  }
  log.error({ err: error }, 'A request failed');
  return problem(500, UNEXPECTED);
}
