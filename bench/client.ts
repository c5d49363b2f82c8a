import { gzipSync } from 'node:zlib';
import superjson from 'superjson';
import type { Account } from '@/e2e/support/server';
import type { Receipt, Report } from '@/server/ingest/report-schema';

export interface Client {
  rest<T>(path: string, body?: object): Promise<T>;
  /** A tRPC query, as the pages make it. */
  query<T>(procedure: string, input?: object): Promise<T>;
  /** Opens the sample fleet, which later queries are then about. */
  openSample(): Promise<void>;
  /** Sends a report as the agent does, and throws unless all of it is taken. */
  push(agentToken: string, report: Report): Promise<void>;
}

async function succeed(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response;
}

const cookiesOf = (response: Response): string =>
  response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');

async function sessionCookie(url: string, { email, password }: Account): Promise<string> {
  const csrf = await succeed(`${url}/api/auth/csrf`);
  const { csrfToken } = await csrf.json();
  const body = new URLSearchParams({ csrfToken, email, password, json: 'true' });
  return cookiesOf(
    await succeed(`${url}/api/auth/callback/credentials`, {
      method: 'POST',
      headers: { cookie: cookiesOf(csrf) },
      body,
    }),
  );
}

export async function connect(url: string, account: Account): Promise<Client> {
  let cookie = await sessionCookie(url, account);
  const headers = (token: string): Record<string, string> => ({
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
  });
  return {
    async rest(path, body) {
      const post = body && { method: 'POST', body: JSON.stringify(body) };
      return (await succeed(`${url}/api/v1/${path}`, { headers: headers(account.apiToken), ...post })).json();
    },
    async query(procedure, input) {
      const search = new URLSearchParams({ input: superjson.stringify(input) });
      const response = await succeed(`${url}/api/trpc/${procedure}?${search}`, { headers: { cookie } });
      return superjson.deserialize((await response.json()).result.data);
    },
    async openSample() {
      const init = { method: 'POST', headers: { cookie, 'content-type': 'application/json' }, body: '{}' };
      const { result } = await (await succeed(`${url}/api/trpc/sample.open`, init)).json();
      const { organisationId } = superjson.deserialize<{ organisationId: string }>(result.data);
      const choice = /highwater-\w+(?=\.session=)/.exec(cookie)?.[0];
      cookie += `; ${choice}.organisation=${organisationId}`;
    },
    async push(agentToken, report) {
      const init = { method: 'POST', headers: { ...headers(agentToken), 'content-encoding': 'gzip' } };
      const body = new Uint8Array(gzipSync(JSON.stringify({ ...report, sentAt: new Date().toISOString() })));
      const receipt: Receipt = await (await succeed(`${url}/api/v1/ingest`, { ...init, body })).json();
      if (receipt.duplicate || receipt.rejected.length > 0)
        throw new Error(`Report ${report.id} was not taken: ${JSON.stringify(receipt)}`);
    },
  };
}
