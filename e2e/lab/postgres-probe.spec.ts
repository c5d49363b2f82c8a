import { expect } from '@playwright/test';
import { member } from './rig/agent';
import { test } from './rig/fixtures';
import { Ledger } from './rig/ledger';
import { Link } from './rig/link';
import { MONITOR, Postgres } from './rig/postgres';

test('the quorum follows synchronous_standby_names and synchronous_commit', async ({
  bench,
  recorder,
  startAgent,
}) => {
  const a = await Postgres.primary(bench, 'a');
  const [b, c] = [await a.standby('b'), await a.standby('c')];
  await a.sql('create role batch');
  startAgent(recorder, {
    databases: [{ name: 'db', members: [a, b, c].map((server) => member(server, server.name)) }],
  });
  const expectState = (quorums: object[], findings: string[] = []) =>
    expect
      .poll(() => [recorder.quorums('db'), recorder.findings('db')], { intervals: [100] })
      .toEqual([quorums, findings]);
  const all = ['a', 'b', 'c'];
  await expectState([]);

  await a.set({ synchronous_standby_names: 'FIRST 1 (C, b)' });
  await expectState([{ acks: 2, members: ['a', 'c'] }]);
  await a.set({ synchronous_standby_names: '2 (b, "c")' });
  await expectState([{ acks: 3, members: all }]);
  await a.set({ synchronous_standby_names: 'ANY 1 (*)' });
  await expectState([{ acks: 2, members: all }]);

  for (const level of ['off', 'local', 'remote_write']) {
    await a.set({ synchronous_commit: level });
    await expectState([], [`postgres-commit-${level.replace('_', '-')}`]);
    expect(recorder.copy('db', 'a')?.maxLagSeconds).toBe(level === 'off' ? 0.6 : undefined);
  }
  await a.set({ synchronous_commit: 'remote_apply' });
  await expectState([{ acks: 2, members: all }]);
  await a.sql('alter role batch set synchronous_commit = local');
  await expectState([], ['postgres-commit-local']);
  await a.sql('alter role batch reset all');

  c.link.drop();
  await expectState([{ acks: 2, members: ['a', 'b'] }], ['postgres-disconnected']);
  b.link.drop();
  await expectState([], ['postgres-writes-blocked', 'postgres-disconnected']);
});

test('a cascade, a delayed standby and a failover', async ({ bench, recorder, startAgent }) => {
  const a = await Postgres.primary(bench, 'a');
  const b = await a.standby('b');
  const cascaded = await b.standby('cascaded');
  const delayed = await a.standby('delayed', { recovery_min_apply_delay: '1h' });
  const members = [
    member(a, 'a'),
    member(b, 'b'),
    member(cascaded, 'c', { direct: false }),
    member(delayed, 'd'),
  ];
  startAgent(recorder, { databases: [{ name: 'db', members }] });
  const lag = (id: string) => expect.poll(() => recorder.lag('db', id), { message: id, intervals: [100] });
  await lag('cascaded').toBe(0);
  expect(recorder.copy('db', 'delayed')).toMatchObject({ kind: 'replica', delaySeconds: 3600 });

  cascaded.link.freeze();
  await (await Ledger.open(bench, a)).commit();
  await lag('cascaded').toBeGreaterThan(2);
  await lag('b').toBe(0);
  await lag('delayed').toBe(0);
  expect(await delayed.sql('select from ledger')).toHaveLength(0);
  cascaded.link.heal();
  await lag('cascaded').toBe(0);

  await b.sql('select pg_promote()');
  await expect
    .poll(() => recorder.source('postgres')?.error)
    .toContain('more than one member accepts writes');
  await a.crash();
  await expect.poll(() => recorder.copy('db', 'b')?.kind).toBe('primary');
  await (await Ledger.open(bench, b)).commit();
  await lag('delayed').toBeGreaterThan(2);
  await lag('cascaded').toBe(0);
  expect(recorder.findings('db')).toContain('postgres-other-history');
});

test('a subscriber that is still copying its tables cannot be declared whole', async ({
  bench,
  recorder,
  startAgent,
}) => {
  const publisher = await Postgres.primary(bench, 'publisher', { wal_level: 'logical' });
  const subscriber = await Postgres.primary(bench, 'subscriber', { wal_retrieve_retry_interval: '1s' });
  await publisher.sql('insert into ledger default values; create publication everything for all tables');
  await subscriber.sql(`create function hold() returns trigger language plpgsql
      as 'begin perform pg_advisory_xact_lock(1); return new; end';
    create trigger hold before insert on ledger for each row execute function hold();
    alter table ledger enable always trigger hold`);
  const gate = await subscriber.connect();
  bench.onClose(() => gate.end());
  await gate.query('select pg_advisory_lock(1)');
  await subscriber.subscribe('search', publisher, 'everything');
  startAgent(recorder, { databases: [{ name: 'db', members: [member(publisher, 'a')] }] });
  await expect.poll(() => recorder.findings('db')).toContain('postgres-copying-tables');
  expect(recorder.copy('db', 'slot/search')).not.toHaveProperty('question');

  await gate.query('select pg_advisory_unlock(1)');
  await expect
    .poll(() => recorder.copy('db', 'slot/search'))
    .toMatchObject({ partial: true, question: { kind: 'whole-copy' } });
  expect(recorder.workload('db')?.datasets[0].copies.map(({ id }) => id)).toEqual([
    'publisher',
    'slot/search',
  ]);
});

test('a database that fails or hangs touches no other, and no password leaves', async ({
  bench,
  recorder,
  startAgent,
}) => {
  const archiveCommand = 'SECRET_ACCESS_KEY=archive-credential false';
  const server = await Postgres.primary(bench, 'a', { archive_mode: 'on', archive_command: archiveCommand });
  await server.sql(
    `create role ungranted login password $$${MONITOR.password}$$; create role other login password 'other'`,
  );
  const link = await Link.open(bench, server.port);
  const dsns = {
    sound: server.dsn,
    hangs: server.dsn.replace(String(server.port), String(link.port)),
    ungranted: server.dsn.replace(MONITOR.user, 'ungranted'),
    refused: server.dsn.replace(MONITOR.user, 'other'),
    absent: server.dsn.replace('dbname=postgres', 'dbname=absent'),
  };
  const databases = Object.entries(dsns).map(([name, dsn]) => ({ name, members: [{ name: 'a', dsn }] }));
  const agent = startAgent(recorder, { databases });
  const failing = () => recorder.source('postgres')?.workloads?.map(({ name }) => name);
  await expect.poll(failing).toEqual(['ungranted', 'refused', 'absent']);
  expect(recorder.source('postgres')?.error).toMatch(
    /ungranted: .*pg_monitor.*refused: .*login was refused.*absent: .*does not exist/,
  );

  link.freeze();
  await expect.poll(failing).toEqual(['hangs', 'ungranted', 'refused', 'absent']);
  expect(recorder.copy('hangs', 'a')?.kind).toBe('primary');
  await server.sql('select pg_switch_wal()');
  await expect.poll(() => recorder.findings('sound')).toContain('postgres-archive-failing');

  link.heal();
  await server.sql('grant pg_monitor to ungranted');
  await expect.poll(failing).toEqual(['refused', 'absent']);
  expect(agent.log()).toContain('login was refused');
  expect(agent.log() + recorder.bodies.join()).not.toMatch(/s3cret|archive-credential/);
});
