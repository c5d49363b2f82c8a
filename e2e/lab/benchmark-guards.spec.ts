import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { runBenchmark, scratchDatabase } from './rig/benchmark';
import { test } from './rig/fixtures';
import { MariaDb } from './rig/mariadb';
import { Postgres } from './rig/postgres';

const refusal = (text: string) => ({ status: 1, output: expect.stringContaining(text) });

test('pgbench leaves alone what is not its own, and cleans up behind a frozen standby', async ({
  bench,
  agentBinary,
  recorder,
}) => {
  const primary = await Postgres.primary(bench, 'primary');
  const shared = [
    'bench',
    'pgbench',
    `--database=${await scratchDatabase(primary)}`,
    '--scale=1',
    '--rounds=1',
  ];
  const pgbench = (...args: string[]) => runBenchmark(bench, agentBinary, recorder, [...shared, ...args]);
  const sql = (text: string) => primary.sql(text, 'scratch');
  const tables = () => sql("select relname from pg_class where relname ~ '^pgbench' and relkind = 'r'");

  await test.step("a user's table is refused, even under pgbench's name", async () => {
    await sql('create table pgbench_accounts as select 1 as id');
    expect(await pgbench().ended).toEqual(refusal('holds "public.pgbench_accounts"'));
    expect(await sql('select id from pgbench_accounts')).toEqual([{ id: 1 }]);
    await sql('drop table pgbench_accounts');
  });
  await test.step('a level that would wait for no standby is refused', async () => {
    expect(await pgbench('--synchronous-commit=local,on').ended).toEqual(refusal('no synchronous standby'));
  });
  await test.step('the next run removes what a killed one left', async () => {
    const killed = pgbench('--duration=10m');
    await expect.poll(killed.output, { timeout: 60_000 }).toContain('progress:');
    killed.kill();
    await expect.poll(() => sql("select from pg_stat_activity where usename <> 'postgres'")).toEqual([]);
    expect(await tables()).toHaveLength(4);
    expect(await pgbench('--duration=1s').ended).toMatchObject({ status: 0 });
    expect(await tables()).toEqual([]);
    expect(recorder.bodies.splice(0)).toHaveLength(1);
  });
  await test.step('the snapshot command runs in the variant alone, and its failure drops the run', async () => {
    expect(await pgbench('--duration=1s', '--during=echo cut >> cuts').ended).toMatchObject({ status: 0 });
    expect(readFileSync(bench.path('cuts'), 'utf8')).toBe('cut\n');
    expect(await pgbench('--duration=1s', '--during=echo no quota; false').ended).toEqual(
      refusal('no quota'),
    );
    const labels = recorder.bodies.splice(0).map((body) => JSON.parse(body).label);
    expect(labels).toEqual(['without snapshots', 'with snapshots', 'without snapshots']);
  });
  await test.step('an interrupt drops the tables', async () => {
    const standby = await primary.standby('far');
    await primary.set({ synchronous_standby_names: 'far' });
    const running = pgbench('--duration=10m');
    await expect.poll(running.output, { timeout: 60_000 }).toContain('progress:');
    expect(await pgbench().ended).toEqual(refusal('another benchmark'));
    expect(await tables()).toHaveLength(4);
    standby.link.freeze();
    await expect.poll(running.output).toContain(' 0.0 tps');
    running.interrupt();
    expect(await running.ended).toEqual(refusal('interrupted'));
    expect([await tables(), recorder.bodies]).toEqual([[], []]);
  });
});

test('sysbench leaves alone what is not its own, and cleans up', async ({ bench, agentBinary, recorder }) => {
  const server = await MariaDb.start(bench, ['scratch']);
  const args = [
    'bench',
    'sysbench',
    `--database=${server.address('scratch')}`,
    '--rows=1000',
    '--duration=10m',
  ];
  const sysbench = () => runBenchmark(bench, agentBinary, recorder, args);

  await server.sql('create table scratch.sbtest1 as select 1 as id');
  expect(await sysbench().ended).toEqual(refusal('holds "sbtest1"'));
  expect(await server.sql('select id from scratch.sbtest1; drop table scratch.sbtest1')).toEqual(['1']);

  const running = sysbench();
  await expect.poll(running.output, { timeout: 60_000 }).toContain('tps:');
  expect(await sysbench().ended).toEqual(refusal('another benchmark'));
  await server.sql('create table scratch.added_meanwhile (id int)');
  running.interrupt();
  expect(await running.ended).toEqual(refusal('interrupted'));
  expect([await server.sql('show tables in scratch'), recorder.bodies]).toEqual([['added_meanwhile'], []]);
});

test('an interrupted fio pushes nothing and leaves nothing', async ({ bench, agentBinary, recorder }) => {
  const folder = bench.path('scratch');
  mkdirSync(folder);
  const args = ['bench', 'fio', `--volume=lab=${folder}`, '--size=8Mi', '--duration=10m'];
  const running = runBenchmark(bench, agentBinary, recorder, args);
  await expect.poll(() => readdirSync(folder)).toContain('highwater-bench.2');
  running.interrupt();
  expect(await running.ended).toEqual(refusal('interrupted'));
  expect([readdirSync(folder), recorder.bodies]).toEqual([[], []]);
});
