import { expect, test } from 'vitest';
import { settings } from './settings';

test('the defaults are those in the manual, and an empty setting counts as unset', () => {
  const defaults = {
    port: 3000,
    host: '127.0.0.1',
    dataDir: '.data',
    databaseUrl: undefined,
    publicUrl: 'http://localhost:3000',
    allowPrivateWebhooks: false,
  };
  expect(settings({})).toMatchObject(defaults);
  expect(settings({ PORT: '', DATABASE_URL: ' ', HIGHWATER_PUBLIC_URL: '' })).toMatchObject(defaults);
});

test('settings are read as people type them', () => {
  expect(
    settings({
      PORT: ' 8080\r',
      HIGHWATER_PUBLIC_URL: 'HTTPS://Highwater.example.com/',
      HIGHWATER_ALLOW_PRIVATE_WEBHOOKS: 'True',
      DATABASE_URL: 'postgres://app@/highwater?host=/run/postgresql',
    }),
  ).toMatchObject({ port: 8080, publicUrl: 'https://highwater.example.com', allowPrivateWebhooks: true });
  expect(settings({ HIGHWATER_HOST: '::1' }).publicUrl).toBe('http://[::1]:3000');
});

test.each([
  ['PORT', 'http'],
  ['PORT', '65536'],
  ['PORT', '0'],
  ['PORT', '80\n80'],
  ['HIGHWATER_HOST', 'localhost:3000'],
  ['HIGHWATER_PUBLIC_URL', 'highwater.example.com'],
  ['HIGHWATER_PUBLIC_URL', 'https://example.com/highwater'],
  ['HIGHWATER_ALLOW_PRIVATE_WEBHOOKS', 'maybe'],
  ['HIGHWATER_LOG_LEVEL', 'loud'],
])('%s=%j is refused in one line that names it', (name, value) => {
  expect(() => settings({ [name]: value })).toThrow(new RegExp(`^${name} must be [^\\n]+$`));
});

test.each(['DATABASE_URL', 'HIGHWATER_SECRET_KEY'])('a bad %s is not repeated', (name) => {
  expect(() => settings({ [name]: 'mysql://a:hunter2@b' })).toThrow(new RegExp(`^${name}(?!.*hunter2)`));
});
