import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { confineArguments, confineSql } from './confinement';
import { PrismaClient } from './generated/client';
import { log } from './logging';
import { inTransaction, sqlOn, type Sql } from './raw-sql';
import { settings } from './settings';

export type { Sql };

/** The tenancy gate: all that a feature gets of the database. */
export interface OrgDb {
  organisationId: string;
  /** Confined to this organisation's rows. Models with no organisation, and raw queries, are refused. */
  prisma: Omit<PrismaClient, '$on' | '$connect' | '$disconnect' | '$extends'>;
  /** The organisation is always $1, so the caller's parameters start at $2. */
  sql: Sql;
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
}

export interface SystemDb {
  prisma: PrismaClient;
  sql: Sql;
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
}

// Next.js bundles the workers and the routes apart, and they must share one pool.
const shared = globalThis as { highwaterDatabase?: { pool: pg.Pool; system: SystemDb } };

function openPool(): pg.Pool {
  const { databaseUrl } = settings();
  if (!databaseUrl) throw new Error('No database is connected. Start the server with `npm start`.');
  const pool = new pg.Pool({
    connectionString: databaseUrl,
    application_name: 'highwater',
    max: 10,
    connectionTimeoutMillis: 15_000,
    keepAlive: true,
    // In any other zone Prisma stores shifted times, and reads them back as if nothing were wrong.
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
  });
  // Unheard, a dropped connection ends the process. The pool opens a new one when it is next needed.
  pool.on('error', (error) => log.debug({ cause: error.message }, 'An idle database connection closed'));
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

/** Every organisation's data. The linter allows this only where no organisation is known yet. */
export function systemDatabase(): SystemDb {
  if (!shared.highwaterDatabase) {
    const pool = openPool();
    shared.highwaterDatabase = {
      pool,
      system: {
        prisma: new PrismaClient({ adapter: new PrismaPg(pool) }),
        sql: sqlOn(pool),
        transaction: (work) => inTransaction(pool, work),
      },
    };
  }
  return shared.highwaterDatabase.system;
}

export function forOrganisation(organisationId: string): OrgDb {
  // Prisma reads an undefined filter as no filter at all.
  if (!organisationId) throw new Error('An organisation id is required.');
  const system = systemDatabase();
  let prisma: OrgDb['prisma'] | undefined;
  return {
    organisationId,
    get prisma() {
      return (prisma ??= system.prisma.$extends({
        query: {
          $allOperations: ({ model, operation, args, query }) =>
            query(confineArguments(organisationId, model, operation, args)),
        },
      }) as unknown as OrgDb['prisma']);
    },
    sql: confineSql(organisationId, system.sql),
    transaction: (work) => system.transaction((sql) => work(confineSql(organisationId, sql))),
  };
}

export async function databaseIsReachable(): Promise<boolean> {
  try {
    await systemDatabase().sql('SELECT 1');
    return true;
  } catch {
    return false;
  }
}

export async function closeDatabase(): Promise<void> {
  const open = shared.highwaterDatabase;
  shared.highwaterDatabase = undefined;
  await open?.system.prisma.$disconnect();
  await open?.pool.end();
}
