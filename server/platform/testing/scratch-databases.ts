import { randomUUID } from 'node:crypto';
import pg from 'pg';

export const MIGRATED_TEMPLATE = 'migrated';

/** Makes a database on the server at `serverUrl`, empty unless a template is named, and returns its URL. */
export async function createDatabase(
  serverUrl: string,
  { name = `test_${randomUUID().replaceAll('-', '')}`, template = 'template0' } = {},
): Promise<string> {
  const client = new pg.Client(serverUrl);
  await client.connect();
  try {
    await client.query(
      `CREATE DATABASE ${pg.escapeIdentifier(name)} TEMPLATE ${pg.escapeIdentifier(template)}`,
    );
  } finally {
    await client.end();
  }
  const url = new URL(serverUrl);
  url.pathname = name;
  return url.href;
}
