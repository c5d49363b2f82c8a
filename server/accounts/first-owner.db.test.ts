import { afterEach, expect, test, vi } from 'vitest';
import { systemDatabase } from '../platform/database';
import { createFirstOwner, needsOwner, setupLink, setupNeedsLink } from './first-owner';

const owner = { email: 'owner@example.com', password: 'correct horse', organisationName: 'Example' };
const local = new Headers({ host: 'localhost:3000', origin: 'http://localhost:3000' });

afterEach(async () => {
  vi.unstubAllEnvs();
  await systemDatabase().sql('TRUNCATE app_user, organisation CASCADE');
});

test('of several first visitors at once, exactly one becomes the owner', async () => {
  expect(await needsOwner()).toBe(true);
  const results = await Promise.allSettled(
    [1, 2, 3, 4].map((n) => createFirstOwner({ ...owner, email: `${n}@example.com` }, local)),
  );
  expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  expect(await systemDatabase().prisma.organisation.count()).toBe(1);
  expect(await needsOwner()).toBe(false);
});

test.each([
  ['a name rebound to loopback', { host: 'evil.example:3000', origin: 'http://evil.example:3000' }],
  [
    'a name that only looks local',
    { host: '127.0.0.1.evil.example', origin: 'http://127.0.0.1.evil.example' },
  ],
  ['another site', { host: 'localhost:3000', origin: 'https://evil.example' }],
  ['another local port', { host: 'localhost:3000', origin: 'http://localhost:8080' }],
  ['a sandboxed frame', { host: 'localhost:3000', origin: 'null' }],
  ['a proxy', { ...Object.fromEntries(local), 'x-forwarded-for': '127.0.0.1, 203.0.113.9' }],
])('a request through %s is refused', async (_, headers) => {
  await expect(createFirstOwner(owner, new Headers(headers))).rejects.toMatchObject({ code: 'forbidden' });
  expect(await needsOwner()).toBe(true);
});

test.each([
  ['HIGHWATER_HOST', '0.0.0.0'],
  ['HIGHWATER_PUBLIC_URL', 'https://highwater.example.com'],
])('with %s=%s the link is needed, and works once', async (name, value) => {
  expect(setupNeedsLink()).toBe(false);
  vi.stubEnv(name, value);
  for (const setupToken of [undefined, '', 'guess']) {
    await expect(createFirstOwner({ ...owner, setupToken }, local)).rejects.toThrow('one-time link');
  }
  const setupToken = new URL(setupLink()).searchParams.get('token')!;
  await createFirstOwner({ ...owner, setupToken }, local);
  const second = createFirstOwner({ ...owner, email: 'late@example.com', setupToken }, local);
  await expect(second).rejects.toMatchObject({ code: 'conflict' });
});

test.each([
  ['email', 'owner'],
  ['password', 'short'],
  ['organisationName', '  '],
  ['organisationName', 'a\0b'],
])('a bad %s (%j) is named, and stores nothing', async (field, value) => {
  const attempt = createFirstOwner({ ...owner, [field]: value }, local);
  await expect(attempt).rejects.toMatchObject({ code: 'invalid', field });
  expect(await needsOwner()).toBe(true);
});
