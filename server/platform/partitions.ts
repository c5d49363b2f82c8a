import pg from 'pg';
import { systemDatabase, type Sql } from './database';
import { timestamp } from './timestamp';

const DAY_MS = 86_400_000;

export interface DayPartition {
  name: string;
  from: number;
  until: number;
}

function partitionOf(table: string, at: number): DayPartition {
  const from = Math.floor(at / DAY_MS) * DAY_MS;
  return { name: `${table}_${timestamp(from).slice(0, 10).replaceAll('-', '')}`, from, until: from + DAY_MS };
}

async function exists(sql: Sql, name: string): Promise<boolean> {
  return (
    (await sql('SELECT 1 FROM pg_class WHERE relname = $1 AND pg_table_is_visible(oid)', [name])).length > 0
  );
}

/** Makes sure that `table` can take a row dated `at`. Call it outside any transaction. */
export async function ensureDayPartition(table: string, at: number): Promise<void> {
  const { name, from, until } = partitionOf(table, at);
  const system = systemDatabase();
  if (await exists(system.sql, name)) return;
  await system.transaction(async (sql) => {
    await sql('SELECT pg_advisory_xact_lock(hashtext($1))', [table]);
    if (await exists(sql, name)) return;
    const [parent, child] = [table, name].map(pg.escapeIdentifier);
    // Unlike CREATE TABLE ... PARTITION OF, attaching blocks neither readers nor writers.
    await sql(`CREATE TABLE ${child} (LIKE ${parent})`);
    await sql(
      `ALTER TABLE ${parent} ATTACH PARTITION ${child}
       FOR VALUES FROM ('${timestamp(from)}') TO ('${timestamp(until)}')`,
    );
  });
}

/** Oldest first. */
export async function dayPartitions(table: string): Promise<DayPartition[]> {
  const rows = await systemDatabase().sql<{ from: number }>(
    `SELECT to_date(right(relname, 8), 'YYYYMMDD')::timestamptz AS "from"
     FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE inhparent = $1::regclass ORDER BY 1`,
    [table],
  );
  return rows.map(({ from }) => partitionOf(table, from));
}

/** Drops a partition, in one transaction with whatever must be kept of it. */
export async function dropPartition(
  { name }: DayPartition,
  keep: (sql: Sql) => Promise<void>,
): Promise<void> {
  await systemDatabase().transaction(async (sql) => {
    await sql('SELECT pg_advisory_xact_lock(hashtext($1))', [name]);
    if (!(await exists(sql, name))) return;
    await sql(`LOCK TABLE ${pg.escapeIdentifier(name)} IN SHARE MODE`);
    await keep(sql);
    await sql(`DROP TABLE ${pg.escapeIdentifier(name)}`);
  });
}
