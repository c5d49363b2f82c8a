// Prisma's WebAssembly schema engine. It needs no download, but it is an internal API that needs
// patching, so it only writes migrations and checks for drift. The server never loads it.
import { readdirSync, readFileSync } from 'node:fs';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { createRequire } from 'node:module';
import path from 'node:path';
import pg from 'pg';

const SCHEMA_DIR = new URL('../../prisma/schema/', import.meta.url);
const OID = { char: 18, text: 25 };
const filters = { externalTables: [], externalEnums: [] };

globalThis.PRISMA_WASM_PANIC_REGISTRY = { set_message: console.error };
const glue = createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm/schema_engine_bg');
const binary = readFileSync(path.join(path.dirname(glue), 'schema_engine_bg.wasm'));
const { instance } = await WebAssembly.instantiate(binary, { './schema_engine_bg.js': bindings });
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

/** The stock adapter rejects the catalogue's one-byte "char" columns. */
function acceptCharColumns(adapter) {
  const performIO = adapter.performIO.bind(adapter);
  const queryRaw = adapter.queryRaw.bind(adapter);
  const charColumns = new WeakMap();
  adapter.performIO = async (query) => {
    const result = await performIO(query);
    const columns = result.fields.flatMap((field, index) => (field.dataTypeID === OID.char ? [index] : []));
    for (const index of columns) result.fields[index].dataTypeID = OID.text;
    charColumns.set(result.rows, columns);
    return result;
  };
  adapter.queryRaw = async (query) => {
    const result = await queryRaw(query);
    for (const index of charColumns.get(result.rows)) result.columnTypes[index] = ColumnTypeEnum.Character;
    return result;
  };
}

async function withEngine(url, work) {
  const files = readdirSync(SCHEMA_DIR)
    .filter((name) => name.endsWith('.prisma'))
    .map((name) => ({ path: name, content: readFileSync(new URL(name, SCHEMA_DIR), 'utf8') }));
  const pool = new pg.Pool({ connectionString: url, max: 1, idleTimeoutMillis: 0 });
  try {
    const factory = new PrismaPg(pool);
    const adapter = await factory.connect();
    acceptCharColumns(adapter);
    factory.connect = async () => adapter;
    const engine = await bindings.SchemaEngine.new(
      { datamodels: files.map((file) => [file.path, file.content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(factory),
    );
    return await work(engine, files);
  } finally {
    await pool.end();
  }
}

/**
 * The SQL that would bring a database in line with the schema, or '' if it already is.
 * @param {string} url
 * @returns {Promise<string>}
 */
export function schemaDifference(url) {
  return withEngine(url, async (engine, files) => {
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters,
    });
    return exitCode === 0 ? '' : stdout;
  });
}

/**
 * What Prisma makes of the migration history that a database has recorded.
 * @param {string} url
 * @param {{ name: string, sql: string }[]} migrations
 * @returns {Promise<object>}
 */
export function diagnoseHistory(url, migrations) {
  const migrationsList = {
    baseDir: '.',
    lockfile: { path: 'migration_lock.toml', content: 'provider = "postgresql"' },
    shadowDbInitScript: '',
    migrationDirectories: migrations.map(({ name, sql }) => ({
      path: name,
      migrationFile: { path: 'migration.sql', content: { tag: 'ok', value: sql } },
    })),
  };
  return withEngine(url, (engine) =>
    engine.diagnoseMigrationHistory({ migrationsList, optInToShadowDatabase: false, filters }),
  );
}
