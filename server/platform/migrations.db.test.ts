import { expect, inject, test } from 'vitest';
import { migrate } from './migrations';
import { createDatabase } from './testing/scratch-databases';

const first = { name: '1_a', sql: 'CREATE TABLE a (id int); SELECT pg_sleep(0.1)' };
const second = { name: '2_b', sql: 'CREATE TABLE b (id int)' };
const emptyDatabase = () => createDatabase(inject('postgresUrl'));

test('servers that start together apply each migration once', async () => {
  const url = await emptyDatabase();
  const applied = await Promise.all([1, 2, 3].map(() => migrate(url, [first, second])));
  expect(applied.flat()).toEqual(['1_a', '2_b']);
});

test('a migration that fails leaves nothing behind, and runs once it is mended', async () => {
  const url = await emptyDatabase();
  const broken = { ...second, sql: `${second.sql}; SELECT 1 / 0` };
  await expect(migrate(url, [first, broken])).rejects.toThrow(/2_b was undone: division by zero/);
  expect(await migrate(url, [first, second])).toEqual(['2_b']);
});

test('a database with another history is refused', async () => {
  const url = await emptyDatabase();
  await migrate(url, [first, second]);
  await expect(migrate(url, [first])).rejects.toThrow('newer Highwater');
  await expect(migrate(url, [first, { ...second, sql: 'SELECT 1' }])).rejects.toThrow('2_b was edited');
});

test('a database that cannot be used is named, without its password', async () => {
  const url = new URL(inject('postgresUrl'));
  url.password = 'hunter2';
  await expect(migrate(url.href)).rejects.toThrow(/^Can't use(?!.*hunter2).*authentication failed/);
});
