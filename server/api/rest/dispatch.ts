import { authenticateToken, type TokenGrant } from '../../accounts/tokens';
import { forOrganisation } from '../../platform/database';
import { AppError } from '../../platform/errors';
import { problem, problemFor } from '../problems';
import { openApiDocument } from './openapi';
import type { Route } from './route';
import { ROUTES } from './routes';

// Any other id names nothing, so it is "not found" like the rest.
const ID = '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}';
const PATTERNS = ROUTES.map((route) => ({
  route,
  pattern: new RegExp(`^${route.path.replace(/\{(\w+)\}/g, `(?<$1>${ID})`)}$`),
}));

/** Answers any request under /api/v1. */
export async function handleRest(request: Request): Promise<Response> {
  const now = Date.now();
  const url = new URL(request.url);
  const path = url.pathname.replace(/^\/api\/v1/, '');
  const method = request.method === 'HEAD' ? 'GET' : request.method;
  if (path === '/openapi.json' && method === 'GET') return Response.json(openApiDocument());

  const candidates = PATTERNS.filter(({ pattern }) => pattern.test(path));
  if (candidates.length === 0)
    return problem(404, 'There is nothing at this path. /api/v1/openapi.json lists the routes.');
  const found = candidates.find(({ route }) => route.method === method);
  if (!found) {
    const Allow = candidates.map(({ route }) => route.method).join(', ');
    return problem(405, `This path takes ${Allow}.`, { headers: { Allow } });
  }
  try {
    const grant = await authorise(request, found.route);
    const query = [...url.searchParams].filter(([, value]) => value !== '');
    const params = { ...Object.fromEntries(query), ...found.pattern.exec(path)?.groups };
    return await found.route.call({ db: forOrganisation(grant.organisationId), grant, now, request }, params);
  } catch (error) {
    return problemFor(error);
  }
}

async function authorise(request: Request, { access }: Route): Promise<TokenGrant> {
  const header = request.headers.get('authorization');
  const grant = await authenticateToken(header);
  if (!grant) {
    const message = header
      ? 'This token is not known. It may have been replaced.'
      : 'Send a token as "Authorization: Bearer TOKEN".';
    throw new AppError('unauthenticated', message, 'Authorization');
  }
  if (access === 'api' && grant.clusterId !== null) {
    throw new AppError(
      'forbidden',
      'An agent token can only push reports. Use an API token.',
      'Authorization',
    );
  }
  if (access === 'agent' && grant.clusterId === null) {
    throw new AppError(
      'forbidden',
      "Reports need their cluster's agent token, not an API token.",
      'Authorization',
    );
  }
  return grant;
}
