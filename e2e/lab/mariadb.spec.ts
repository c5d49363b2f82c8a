import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { test } from './rig/fixtures';
import { exposureAt } from './rig/highwater';
import { MariaDb } from './rig/mariadb';

// History keeps whole milliseconds.
const ROUNDING_SECONDS = 0.002;
const MAX_OVER_SECONDS = 4;

const configOf = (rpo: string, members: object[]) => ({
  mysql: {
    databases: [
      { name: 'shop', annotations: { 'highwater.dev/rpo.zone': rpo }, passwordFile: 'password', members },
    ],
  },
});

test('the RPO of a MariaDB replica is never below the ledger', async ({ bench, fleet, startAgent }) => {
  const [primary, replica] = await Promise.all([
    MariaDb.member(bench, 'a', 1),
    MariaDb.member(bench, 'b', 2),
  ]);
  const link = await replica.follow(primary, 'master_use_gtid = slave_pos');
  await primary.sql('insert into lab.ledger values (0)');
  const acknowledged = [Date.now()];
  startAgent(fleet, { config: configOf('5m', [primary.listed('a'), replica.listed('b')]) });
  await expect.poll(() => fleet.scenario('shop', 'zone')).toMatchObject({ status: 'met' });

  const [write, read] = [primary.session(), replica.session()];
  const held = async () => Number(await read('select count(*) from lab.ledger'));
  const moments: { phase: string; at: number; least: number; most: number }[] = [];
  async function run(phase: string, seconds: number, { writing = true } = {}) {
    for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(50)) {
      if (writing) {
        await write(`insert into lab.ledger values (${acknowledged.length}); select 1`);
        acknowledged.push(Date.now());
      }
      const [before, at, after] = [await held(), Date.now(), await held()];
      const loss = (count: number) => (at - (acknowledged[count] ?? at)) / 1000;
      moments.push({ phase, at, least: loss(after), most: loss(before) });
    }
    return Math.max(...moments.filter((moment) => moment.phase === phase).map(({ least }) => least));
  }

  link.freeze();
  await primary.sql('flush binary logs');
  expect(await run('idle and frozen', 3, { writing: false })).toBe(0);
  link.heal();
  await run('healthy', 2);
  link.delay(1000);
  expect(await run('delayed', 3)).toBeGreaterThan(0.5);
  link.freeze();
  expect(await run('frozen', 4)).toBeGreaterThan(3);
  link.drop();
  expect(await run('dropped', 3)).toBeGreaterThan(6);

  // This finding shows that a report from after the last moment has been applied.
  const to = Date.now();
  await replica.sql('set global read_only = 0');
  await expect
    .poll(async () => (await fleet.workload('shop'))?.findings.map(({ code }) => code))
    .toEqual(expect.arrayContaining(['mysql-replica-writable', 'mysql-disconnected']));
  const history = await fleet.exposure('shop', 'zone', moments[0].at - 1, to);
  const shown = moments.map((moment) => ({ ...moment, shown: exposureAt(history, moment.at) }));
  expect(shown.filter(({ shown, least }) => !(shown >= least - ROUNDING_SECONDS))).toEqual([]);
  expect(shown.filter(({ shown, most }) => shown > most + MAX_OVER_SECONDS)).toEqual([]);
  const idle = shown.filter(({ phase }) => phase === 'idle and frozen');
  expect(idle[idle.length >> 1].shown, 'a new log file is no loss').toBeLessThan(1);
  const over = shown.map(({ shown, most }) => shown - most).sort((a, b) => a - b);
  console.log(
    `Over the ledger at ${over.length} moments: median ${over[over.length >> 1]} s, most ${over.at(-1)} s`,
  );
});

test('semi-sync gives zero until it falls back, and roles can swap', async ({ bench, fleet, startAgent }) => {
  const [primary, replica] = await Promise.all([
    MariaDb.member(bench, 'a', 1),
    MariaDb.member(bench, 'b', 2),
  ]);
  await primary.sql('set global rpl_semi_sync_master_enabled = 1');
  await replica.sql('set global rpl_semi_sync_slave_enabled = 1, global sync_relay_log = 1');
  const link = await replica.follow(primary, 'master_use_gtid = no');
  startAgent(fleet, { config: configOf('0', [primary.listed('a'), replica.listed('b')]) });
  const zone = () => fleet.scenario('shop', 'zone');
  const findings = async () => (await fleet.workload('shop'))?.findings.map(({ code }) => code);
  await primary.sql('insert into lab.ledger values (1)');
  await expect.poll(zone).toMatchObject({ status: 'met', rpoSeconds: 0, copyId: 'b' });

  await test.step('a commit that no replica has ends the guarantee', async () => {
    link.freeze();
    await primary.sql('set global rpl_semi_sync_master_timeout = 200; insert into lab.ledger values (2)');
    expect(await replica.sql('select count(*) from lab.ledger where id = 2')).toEqual(['0']);
    await expect.poll(findings).toContain('mysql-semi-sync-off');
    expect(await zone()).toMatchObject({ status: 'breached' });
  });

  await test.step('it returns, and the fallback is remembered', async () => {
    await primary.sql('set global rpl_semi_sync_master_timeout = 10000');
    link.heal();
    await expect.poll(zone).toMatchObject({ status: 'met', rpoSeconds: 0 });
    expect(await findings()).toContain('mysql-semi-sync-fell-back');
  });

  await test.step('two primaries are unknown, until one follows the other', async () => {
    await replica.sql('stop slave; reset slave all; set global read_only = 0');
    await expect.poll(zone).toMatchObject({ status: 'unknown' });
    await primary.sql('set global rpl_semi_sync_master_enabled = 0');
    await primary.follow(replica, 'master_use_gtid = no');
    await expect.poll(zone).toMatchObject({ status: 'breached', copyId: 'a' });
  });
});
