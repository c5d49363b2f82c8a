import { beforeAll, describe, expect, test, vi } from 'vitest';
import { databaseIsReachable, forOrganisation, systemDatabase, type OrgDb } from './database';

let ours: OrgDb;
let theirs: OrgDb;
let theirCluster: { id: string };

async function organisationWithCluster(name: string) {
  const { id } = await systemDatabase().prisma.organisation.create({
    data: { name, clusters: { create: { name: `${name}-prod` } } },
  });
  return forOrganisation(id);
}

beforeAll(async () => {
  ours = await organisationWithCluster('ours');
  theirs = await organisationWithCluster('theirs');
  theirCluster = await theirs.prisma.cluster.findFirstOrThrow();
});

describe('the scoped Prisma client', () => {
  test("reads only its organisation's rows, whatever the filter", async () => {
    const { cluster, organisation } = ours.prisma;
    expect(await cluster.findMany()).toMatchObject([{ name: 'ours-prod' }]);
    expect(await cluster.count()).toBe(1);
    expect(await cluster.groupBy({ by: ['name'] })).toEqual([{ name: 'ours-prod' }]);
    expect(await cluster.findUnique({ where: { id: theirCluster.id } })).toBeNull();
    expect(await cluster.findMany({ where: { organisationId: theirs.organisationId } })).toEqual([]);
    expect(await cluster.findMany({ where: { OR: [{ name: 'theirs-prod' }] } })).toEqual([]);
    expect(await cluster.findMany({ where: { AND: { name: 'absent' } } })).toEqual([]);
    expect(await organisation.findMany()).toMatchObject([{ name: 'ours' }]);
  });

  test("can't change another organisation's rows", async () => {
    const { cluster, organisation } = ours.prisma;
    const where = { id: theirCluster.id };
    await expect(cluster.update({ where, data: { name: 'x' } })).rejects.toThrow();
    await expect(cluster.delete({ where })).rejects.toThrow();
    await expect(organisation.delete({ where: { id: theirs.organisationId } })).rejects.toThrow();
    expect(await cluster.updateMany({ where, data: { name: 'x' } })).toEqual({ count: 0 });
    expect(await cluster.deleteMany({ where })).toEqual({ count: 0 });
    const create = { ...where, organisationId: ours.organisationId, name: 'x' };
    await cluster.upsert({ where, create, update: { name: 'x' } }).catch(() => {});
    expect(await theirs.prisma.cluster.findMany()).toEqual([theirCluster]);
  });

  test("can't write or move a row into another organisation", async () => {
    const { cluster } = ours.prisma;
    const { organisationId } = theirs;
    const connect = { connect: { id: organisationId } };
    for (const attempt of [
      () => cluster.create({ data: { organisationId, name: 'x' } }),
      () => cluster.create({ data: { organisation: connect, name: 'x' } }),
      () => cluster.createMany({ data: [{ organisationId, name: 'x' }] }),
      () => cluster.updateMany({ data: { organisationId } }),
    ]) {
      await expect(attempt()).rejects.toThrow('another organisation');
    }
  });

  test('stays confined inside a transaction', async () => {
    expect(await ours.prisma.$transaction((inner) => inner.cluster.count())).toBe(1);
  });

  test('refuses what it cannot confine', async () => {
    await expect(ours.prisma.user.findMany()).rejects.toThrow("can't be confined");
    await expect(ours.prisma.$queryRaw`SELECT 1`).rejects.toThrow("can't be confined");
    expect(() => forOrganisation(undefined as never)).toThrow('required');
  });
});

describe('SQL', () => {
  test('binds the organisation first, and insists that it is used', async () => {
    const text = 'SELECT name FROM cluster WHERE organisation_id = $1 AND name LIKE $2';
    expect(await ours.sql(text, ['%prod'])).toEqual([{ name: 'ours-prod' }]);
    await expect(ours.sql('SELECT $10')).rejects.toThrow('must use $1');
    await expect(ours.transaction((sql) => sql('SELECT 1'))).rejects.toThrow('must use $1');
  });

  test('gives times and counts as numbers, while Prisma still gives dates', async () => {
    const rows = await systemDatabase().sql(`SELECT '1970-01-01 00:00:01.5'::timestamptz AS at,
      'infinity'::timestamptz AS never, ARRAY['-infinity', NULL, 'epoch']::timestamptz[] AS list,
      count(*) AS count, current_setting('timezone') AS zone`);
    expect(rows).toEqual([{ at: 1500, never: Infinity, list: [-Infinity, null, 0], count: 1, zone: 'UTC' }]);
    expect((await ours.prisma.cluster.findFirstOrThrow()).createdAt).toBeInstanceOf(Date);
  });

  test('a transaction that fails changes nothing, even if the work swallowed the error', async () => {
    const swallowing = ours.transaction(async (sql) => {
      await sql('DELETE FROM cluster WHERE organisation_id = $1');
      await sql('SELECT $1::text, 1 / 0').catch(() => {});
    });
    await expect(swallowing).rejects.toThrow('rolled back');
    expect(await ours.prisma.cluster.count()).toBe(1);
  });

  test('the pool recovers when every connection is cut, one of them in a transaction', async () => {
    const cut = systemDatabase().transaction((sql) =>
      sql(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()
           ORDER BY pid = pg_backend_pid()`),
    );
    await expect(cut).rejects.toThrow();
    await vi.waitUntil(databaseIsReachable, { timeout: 30_000 });
    await vi.waitFor(async () => expect(await ours.prisma.cluster.count()).toBe(1), { timeout: 30_000 });
  });
});
