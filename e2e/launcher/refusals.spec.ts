import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { freePort } from '@/server/platform/free-port';
import { temporaryFolder } from '../support/server';
import { npmRun } from './command';

async function refusal(settings: Record<string, string>) {
  const usable = { PORT: String(await freePort()), HIGHWATER_DATA_DIR: temporaryFolder() };
  const { code, stdout, stderr } = await npmRun('start', ['--no-build'], { ...usable, ...settings });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^[^\n]+\n$/);
  return stderr;
}

for (const [name, value] of Object.entries({
  PORT: 'eighty',
  HIGHWATER_HOST: 'http://localhost',
  HIGHWATER_PUBLIC_URL: 'highwater.example.com',
  HIGHWATER_SECRET_KEY: 'short',
  HIGHWATER_ALLOW_PRIVATE_WEBHOOKS: 'perhaps',
  DATABASE_URL: 'mysql://localhost/highwater',
})) {
  test(`${name}=${value} gives one line that names the setting`, async () => {
    expect(await refusal({ [name]: value })).toContain(`${name} must be`);
  });
}

test('a port in use gives one line', async () => {
  const holder = createServer().listen(0, '127.0.0.1');
  await once(holder, 'listening');
  const { port } = holder.address() as AddressInfo;
  const line = await refusal({ PORT: String(port) }).finally(() => holder.close());
  expect(line).toContain(`Port ${port} is in use`);
});

test('a data folder that is a file gives one line', async () => {
  const file = path.join(temporaryFolder(), 'file');
  writeFileSync(file, '');
  expect(await refusal({ HIGHWATER_DATA_DIR: file })).toContain('HIGHWATER_DATA_DIR must be a folder');
});

test("a database that can't be reached gives one line, without the password", async () => {
  const place = `127.0.0.1:${await freePort()}/highwater`;
  const line = await refusal({ DATABASE_URL: `postgresql://me:hunter22@${place}` });
  expect(line).toContain(`${place} (DATABASE_URL)`);
  expect(line).not.toContain('hunter22');
});

test('bootstrap names a missing option, and says when no server is running', async () => {
  const settings = { HIGHWATER_DATA_DIR: temporaryFolder() };
  const args = ['bootstrap', '--org', 'Example', '--email', 'ada@example.com'];
  expect(await npmRun('highwater', args, settings)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^--password is required\..*\n$/),
  });
  expect(await npmRun('highwater', [...args, '--password', 'long enough'], settings)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^No server is running on .*\n$/),
  });
});
