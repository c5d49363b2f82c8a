import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { currentViewer } from '../accounts/viewer';
import { problem, problemFor } from './problems';
import { readBody } from './request-body';
import { appRouter } from './router';

const BODY_BYTES = 1024 ** 2;
/** Room for a benchmark's output in base64. */
const UPLOAD_BYTES = 24 * 1024 ** 2;

const UPLOADS = /\/(benchmarks\.import|tiers\.(preview|import)Sheet)$/;

export async function handleTrpc(request: Request): Promise<Response> {
  const viewer = await currentViewer();
  let req = request;
  if (request.method === 'POST') {
    // Another site can post a form with the user's cookie, but not JSON.
    if (!request.headers.get('content-type')?.startsWith('application/json'))
      return problem(415, 'Send the body as application/json.');
    try {
      const uploads = viewer && UPLOADS.test(new URL(request.url).pathname);
      const body = new Uint8Array(await readBody(request, uploads ? UPLOAD_BYTES : BODY_BYTES));
      req = new Request(request.url, { method: 'POST', headers: request.headers, body });
    } catch (error) {
      return problemFor(error);
    }
  }
  return fetchRequestHandler({
    endpoint: '/api/trpc',
    req,
    router: appRouter,
    createContext: () => ({ viewer }),
  });
}
