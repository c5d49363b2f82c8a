import { handleRest } from './dispatch';

export interface Answer {
  status: number;
  type: string | null;
  body: Awaited<ReturnType<Response['json']>>;
}

/** A GET, or with a body a POST, to a path under /api/v1. */
export async function callRest(
  path: string,
  token?: string,
  body?: string | Buffer,
  headers: Record<string, string> = {},
): Promise<Answer> {
  const response = await handleRest(
    new Request(`http://localhost/api/v1${path}`, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: body as BodyInit,
    }),
  );
  return { status: response.status, type: response.headers.get('content-type'), body: await response.json() };
}
