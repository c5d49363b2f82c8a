import { expect, test } from 'vitest';
import { systemDatabase } from '@/server/platform/database';
import { readMigrations } from '@/server/platform/migrations';
import { diagnoseHistory, schemaDifference } from './engine.mjs';

const url = process.env.DATABASE_URL!;

test('the migrations build exactly the schema', async () => {
  expect(await schemaDifference(url)).toBe('');
});

test('a database that differs from the schema is noticed', async () => {
  await systemDatabase().sql('ALTER TABLE token ADD COLUMN stray text');
  expect(await schemaDifference(url)).toContain('DROP COLUMN "stray"');
  await systemDatabase().sql('ALTER TABLE token DROP COLUMN stray');
});

test('lag samples are partitioned by time, which the schema language cannot say', async () => {
  const rows = await systemDatabase().sql("SELECT pg_get_partkeydef('lag_sample'::regclass) AS key");
  expect(rows).toEqual([{ key: 'RANGE (observed_at)' }]);
});

test("Prisma accepts the runner's history as its own", async () => {
  const diagnosis = await diagnoseHistory(url, readMigrations());
  expect(diagnosis).toMatchObject({
    hasMigrationsTable: true,
    failedMigrationNames: [],
    editedMigrationNames: [],
  });
  expect(diagnosis.history ?? null).toBeNull();
});
