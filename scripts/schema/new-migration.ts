import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { startEmbeddedPostgres } from '@/server/platform/embedded-postgres';
import { migrate, MIGRATIONS_DIR } from '@/server/platform/migrations';
import { schemaDifference } from './engine.mjs';

const name = process.argv[2] ?? '';
if (!/^[a-z0-9_-]+$/.test(name)) {
  console.error('Name the migration in lower case: npm run db:migration -- add_channels');
  process.exit(1);
}

const folder = mkdtempSync(path.join(os.tmpdir(), 'highwater-migration-'));
const postgres = await startEmbeddedPostgres(folder);
try {
  await migrate(postgres.url);
  const sql = await schemaDifference(postgres.url);
  if (sql) {
    const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
    const file = path.join(MIGRATIONS_DIR, `${stamp}_${name}`, 'migration.sql');
    mkdirSync(path.dirname(file));
    writeFileSync(file, `${sql.trim()}\n`);
    console.log(`Wrote ${path.relative('.', file)}`);
  } else {
    console.log('The migrations already match the schema.');
  }
} finally {
  await postgres.stop();
  rmSync(folder, { recursive: true, force: true });
}
