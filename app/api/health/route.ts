import { databaseIsReachable } from '@/server/platform/database';

export const dynamic = 'force-dynamic';

// The port opens only after the migrations have run, so any answer at all means that they have.
export async function GET(): Promise<Response> {
  if (await databaseIsReachable()) return Response.json({ status: 'ok' });
  return Response.json(
    {
      type: 'about:blank',
      title: 'Service Unavailable',
      status: 503,
      detail: "The database can't be reached.",
    },
    { status: 503, headers: { 'Content-Type': 'application/problem+json' } },
  );
}
