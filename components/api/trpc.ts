import { TRPCClientError } from '@trpc/client';
import { createTRPCContext } from '@trpc/tanstack-react-query';
import type { AppRouter } from '@/server/api/router';

export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

/** The HTTP status with which the server refused a call. Undefined if it never answered. */
export function refusalStatus(error: unknown): number | undefined {
  return error instanceof TRPCClientError
    ? (error as TRPCClientError<AppRouter>).data?.httpStatus
    : undefined;
}

/** The input that the server found fault with, without any index into it. */
export function refusedField(error: unknown): string | undefined {
  return error instanceof TRPCClientError
    ? (error as TRPCClientError<AppRouter>).data?.field?.replace(/(\.\d+|\[\d+\])$/, '')
    : undefined;
}

export function describeError(error: { message: string }): string {
  return refusalStatus(error) === undefined ? 'The Highwater server did not answer.' : error.message;
}
