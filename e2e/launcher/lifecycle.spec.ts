import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, type APIRequestContext } from '@playwright/test';
import { runningEmbeddedUrl, startEmbeddedPostgres } from '@/server/platform/embedded-postgres';
import { freePort } from '@/server/platform/free-port';
import {
  openSession,
  ROOT,
  serverEnvironment,
  startServer,
  temporaryFolder,
  untilRunning,
  type TestServer,
} from '../support/server';
import { npmRun } from './command';

const postgresPid = (dataDir: string) =>
  parseInt(readFileSync(path.join(dataDir, 'postgres/postmaster.pid'), 'utf8'), 10);

async function statusOf(server: TestServer, route: string, token = '') {
  const headers = { Authorization: `Bearer ${token}`, Connection: 'close' };
  return (await fetch(`${server.url}${route}`, { headers })).status;
}

async function signedInAs(request: APIRequestContext, server: TestServer) {
  return (await (await request.get(`${server.url}/api/auth/session`)).json()).user?.email;
}

test('tokens and sessions survive kill -9 of the server, of its database, and of both', async ({
  request,
}) => {
  const server = await startServer();
  const { apiToken, email, password } = await server.bootstrap();
  await openSession(request, server.url, email, password);
  const expectIntact = async () => {
    await expect.poll(() => statusOf(server, '/api/v1/workloads', apiToken), { timeout: 60_000 }).toBe(200);
    expect(await signedInAs(request, server)).toBe(email);
  };

  await server.kill();
  await server.restart();
  await expectIntact();

  process.kill(postgresPid(server.dataDir), 'SIGKILL');
  await expect.poll(server.output, { timeout: 60_000 }).toContain('died, and was restarted');
  await expectIntact();

  await server.kill();
  process.kill(postgresPid(server.dataDir), 'SIGKILL');
  await server.restart();
  await expectIntact();

  expect(await server.stop()).toBe(0);
  expect(runningEmbeddedUrl(server.dataDir)).toBeUndefined();
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGKILL'] as const) {
  test(`${signal} to npm stops the server and its database cleanly`, async () => {
    const dataDir = temporaryFolder();
    const port = await freePort();
    const env = serverEnvironment({ PORT: String(port), HIGHWATER_DATA_DIR: dataDir });
    const npm = spawn('npm', ['start', '--', '--no-build'], { cwd: ROOT, env });
    let output = '';
    await untilRunning(npm, (text) => (output += text));
    npm.kill(signal);
    // The pipes close only once the server, which shares them, has gone too.
    const [code] = await once(npm, 'close');

    expect(code).toBe(signal === 'SIGKILL' ? null : 0);
    expect(output).toContain(`Highwater is running at http://localhost:${port}`);
    expect(output).not.toContain('"level":"error"');
    expect(readFileSync(path.join(dataDir, 'postgres.log'), 'utf8')).toContain(
      'database system is shut down',
    );
    await expect(fetch(`http://127.0.0.1:${port}/api/health`)).rejects.toThrow();
  });
}

test('two servers share a checkout and a browser, but never a data folder', async ({ request }) => {
  const [first, second] = await Promise.all([startServer(), startServer()]);
  const [ada, bo] = await Promise.all([first.bootstrap(), second.bootstrap()]);
  await openSession(request, first.url, ada.email, ada.password);
  await openSession(request, second.url, bo.email, bo.password);
  expect([await signedInAs(request, first), await signedInAs(request, second)]).toEqual([
    ada.email,
    bo.email,
  ]);
  expect(await statusOf(second, '/api/v1/workloads', ada.apiToken)).toBe(401);
  await second.stop();

  const settings = { PORT: String(await freePort()), HIGHWATER_DATA_DIR: first.dataDir };
  expect(await npmRun('start', ['--no-build'], settings)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^Process \d+ is using .*HIGHWATER_DATA_DIR\.\n$/),
  });
  expect(await statusOf(first, '/api/v1/workloads', ada.apiToken)).toBe(200);
  await first.stop();
});

test('with DATABASE_URL no database is embedded, and health follows that one', async () => {
  const postgres = await startEmbeddedPostgres(temporaryFolder());
  try {
    const server = await startServer({ env: { DATABASE_URL: postgres.url } });
    const { apiToken } = await server.bootstrap();
    expect(existsSync(path.join(server.dataDir, 'postgres'))).toBe(false);
    expect(await statusOf(server, '/api/health')).toBe(200);

    await postgres.stop();
    expect(await statusOf(server, '/api/health')).toBe(503);
    await postgres.revive();
    expect(await statusOf(server, '/api/health')).toBe(200);
    expect(await statusOf(server, '/api/v1/workloads', apiToken)).toBe(200);

    await server.stop();
    expect(await postgres.revive(), 'the server leaves it running').toBe(false);
  } finally {
    await postgres.stop();
  }
});

test('a server with a public address prints the one-time link until it has an owner', async () => {
  const server = await startServer({ env: { HIGHWATER_PUBLIC_URL: 'https://highwater.example.com' } });
  const links = () => server.output().match(/https:\/\/highwater\.example\.com\/setup\?token=\w{64}/g);
  expect(links()).toHaveLength(1);
  await server.bootstrap();
  await server.restart();
  await server.stop();
  expect(links()).toHaveLength(1);
});
