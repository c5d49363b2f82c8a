import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { AppError } from './errors';

export const MIGRATIONS_DIR = fileURLToPath(new URL('../../prisma/migrations', import.meta.url));

export interface Migration {
  name: string;
  sql: string;
}

// Prisma's own lock and table, so `prisma migrate` and this runner can be used on one database.
const PRISMA_LOCK = 72707369;
const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

export function readMigrations(): Migration[] {
  return readdirSync(MIGRATIONS_DIR, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => ({
      name,
      sql: readFileSync(path.join(MIGRATIONS_DIR, name, 'migration.sql'), 'utf8').replaceAll('\r\n', '\n'),
    }));
}

function checksum(migration: Migration): string {
  return createHash('sha256').update(migration.sql).digest('hex');
}

async function pendingMigrations(client: pg.Client, migrations: Migration[]): Promise<Migration[]> {
  const { rows } = await client.query<{ name: string; checksum: string }>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`,
  );
  for (const row of rows) {
    const known = migrations.find(({ name }) => name === row.name);
    if (!known) {
      throw new AppError('conflict', `The database is from a newer Highwater: it has migration ${row.name}.`);
    }
    if (checksum(known) !== row.checksum) {
      throw new AppError('conflict', `Migration ${row.name} was edited after this database applied it.`);
    }
  }
  return migrations.filter(({ name }) => !rows.some((row) => row.name === name));
}

async function apply(client: pg.Client, migration: Migration): Promise<void> {
  try {
    await client.query('BEGIN');
    await client.query(migration.sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, clock_timestamp(), 1)`,
      [randomUUID(), checksum(migration), migration.name],
    );
    await client.query('COMMIT');
  } catch (error) {
    throw new Error(`migration ${migration.name} was undone: ${(error as Error).message}`, { cause: error });
  }
}

/** Applies what is pending, each in its own transaction, and returns the names. Safe to run at once. */
export async function migrate(url: string, migrations: Migration[] = readMigrations()): Promise<string[]> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  client.on('error', () => {});
  try {
    await client.connect();
    await client.query(`SET TIME ZONE 'UTC'; SELECT pg_advisory_lock(${PRISMA_LOCK})`);
    await client.query(HISTORY_TABLE);
    const pending = await pendingMigrations(client, migrations);
    for (const migration of pending) await apply(client, migration);
    return pending.map(({ name }) => name);
  } catch (error) {
    if (error instanceof AppError) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    const place = `${client.host}:${client.port}/${client.database}`;
    throw new AppError(
      'unavailable',
      `Can't use the database at ${place} (DATABASE_URL): ${message || code}.`,
    );
  } finally {
    await client.end();
  }
}
