import { utimesSync } from 'node:fs';
import { expect } from '@playwright/test';
import { member } from './rig/agent';
import { createSnapshot, createStatefulSet, ZONES } from './rig/cluster-objects';
import { test } from './rig/fixtures';
import { Ledger } from './rig/ledger';
import { Postgres, databaseFolder } from './rig/postgres';

test('a WAL archive counts only with a base, and only if it keeps what it is given', async ({
  bench,
  kubernetes,
  fleet,
  startAgent,
}) => {
  const [namespace, name] = ['books', 'books'];
  const archive_command = `cp %p ${databaseFolder(bench, 'archive')}/%f`;
  const primary = await Postgres.primary(bench, 'primary', {
    archive_mode: 'on',
    archive_command,
    archive_timeout: '1h',
  });
  const ledger = await Ledger.open(bench, primary);
  const annotations = { 'highwater.dev/rpo.zone': '2h' };
  await createStatefulSet(kubernetes, {
    namespace,
    name,
    annotations,
    claimTemplates: ['data'],
    pods: [{ zone: ZONES[0], ip: '127.0.0.1' }],
  });
  const archive = { place: { node: '*', zone: '*', region: 'eu-west-1' } };
  startAgent(fleet, {
    databases: [{ workload: { namespace, name }, dsn: primary.dsn, archive }],
    intervalSeconds: 2,
  });
  const zone = () => fleet.scenario(name, 'zone');
  // Asked for on each try, as the primary may log a record of its own just after a switch.
  const zoneOnceArchived = () => primary.sql('select pg_switch_wal()').then(zone);
  await expect.poll(zone).toMatchObject({ status: 'unprotected' });
  await ledger.commit();

  await test.step('a base from before the log was unbroken is no base', async () => {
    await createSnapshot(kubernetes, {
      namespace,
      name: 'too-old',
      claim: 'data-books-0',
      cutAt: Date.now() - 600_000,
    });
    await expect.poll(async () => (await zoneOnceArchived())?.rpoSeconds ?? 0).toBeGreaterThanOrEqual(600);
  });
  await test.step('with a base, the loss is what is not archived yet', async () => {
    await createSnapshot(kubernetes, { namespace, name: 'base', claim: 'data-books-0', cutAt: Date.now() });
    await expect.poll(zoneOnceArchived).toMatchObject({ copyId: 'archive/wal', rpoSeconds: 0 });
    await ledger.commit();
    await expect.poll(async () => (await zone())?.rpoSeconds).toBeGreaterThan(2);
    expect(await zone()).toMatchObject({ copyId: 'archive/wal' });
    await expect.poll(zoneOnceArchived).toMatchObject({ copyId: 'archive/wal', rpoSeconds: 0 });
  });
  await test.step('a command that discards the log is no archive', async () => {
    await primary.set({ archive_command: '/bin/true' });
    await expect.poll(async () => (await zone())?.copyId).toContain('base');
    expect((await fleet.workload(name))?.findings.map(({ code }) => code)).toContain(
      'postgres-archive-discards',
    );
  });
});

test('a logical subscriber counts only once the user says that it is whole', async ({
  bench,
  page,
  highwater,
  fleet,
  startAgent,
}) => {
  const publisher = await Postgres.primary(bench, 'publisher', { wal_level: 'logical' });
  const subscriber = await Postgres.primary(bench, 'subscriber', { wal_receiver_status_interval: '1s' });
  await publisher.sql('create publication everything for all tables');
  await subscriber.subscribe('search', publisher, 'everything');
  const subscribers = [{ slot: 'search', place: { node: 'search', zone: 'b', region: 'lab' } }];
  const annotations = { 'highwater.dev/rpo.zone': '1h' };
  startAgent(fleet, {
    databases: [{ name: 'catalogue', annotations, members: [member(publisher, 'a')], subscribers }],
    intervalSeconds: 2,
  });
  const zone = () => fleet.scenario('catalogue', 'zone');
  const ledger = await Ledger.open(bench, publisher);
  await ledger.commit();
  await expect.poll(() => subscriber.sql('select from ledger')).toHaveLength(1);
  await expect.poll(zone).toMatchObject({ status: 'unprotected' });

  await highwater.signIn(page);
  const question = page.getByRole('form', { name: /subscriber search of catalogue/ });
  await question.getByLabel('Answer').selectOption('yes');
  await question.getByRole('button', { name: 'Save' }).click();
  await expect.poll(zone).toMatchObject({ status: 'met', copyId: 'slot/search', rpoSeconds: 0 });

  await subscriber.crash();
  await ledger.commit();
  await expect.poll(async () => (await zone())?.rpoSeconds).toBeGreaterThan(2);
});

test('a snapshot from before a promotion does not count, as its lag is unknown', async ({
  bench,
  kubernetes,
  recorder,
  startAgent,
}) => {
  const [namespace, name, claim] = ['promoted', 'promoted', 'data-promoted-0'];
  const promoted = await (await Postgres.primary(bench, 'old')).standby('new');
  await promoted.sql('select pg_promote()');
  // The file dates the promotion, so this moves it an hour back.
  const [{ data_directory: folder } = {}] = await promoted.sql('show data_directory');
  const promotedAt = new Date(Date.now() - 3_600_000);
  utimesSync(`${folder}/pg_wal/00000002.history`, promotedAt, promotedAt);
  const pods = [{ zone: ZONES[0], ip: '127.0.0.1' }];
  await createStatefulSet(kubernetes, { namespace, name, claimTemplates: ['data'], pods });
  await createSnapshot(kubernetes, { namespace, name: 'before', claim, cutAt: +promotedAt - 60_000 });
  await createSnapshot(kubernetes, { namespace, name: 'after', claim, cutAt: +promotedAt + 60_000 });

  startAgent(recorder, { databases: [{ workload: { namespace, name }, dsn: promoted.dsn }] });
  const counted = () =>
    recorder
      .workload(name)
      ?.datasets.find(({ id }) => id === 'postgres')
      ?.copies.filter(({ kind, partial }) => kind === 'snapshot' && !partial)
      .map(({ id }) => id);
  await expect.poll(counted).toEqual([expect.stringContaining('after')]);
});
