import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { handOver } from '../../server/planner/handover';
import { inputsWith, optionNamed, SUBJECT } from '../../server/planner/handover/options.test-support';
import type { Bench } from './rig/bench';
import { test } from './rig/fixtures';
import { flushedOn, Ledger } from './rig/ledger';
import { databaseFolder, Postgres } from './rig/postgres';

const LINK_DELAY_MS = 200;
const SEGMENT_BYTES = 1n << 20n;

function planned(block: string, intervalSeconds?: number) {
  const inputs = inputsWith({ engine: 'postgresql' });
  const option = optionNamed(inputs, [block], intervalSeconds);
  const { text, notes } = handOver(option, inputs, SUBJECT).find(
    ({ title }) => title === 'PostgreSQL settings',
  )!;
  const settings = Object.fromEntries(
    [...text.matchAll(/^(\w+) = '(.*)'$/gm)].map(([, key, value]) => [key, value]),
  );
  return { settings, standbyNames: notes.join().match(/standby_\d/g) ?? [], promise: option.scenarios };
}

/** Writes over slow links, which then fail, and kills the primary. Promotes the standby that has the most. */
async function loseThePrimary(bench: Bench, { settings, standbyNames }: ReturnType<typeof planned>) {
  const primary = await Postgres.primary(bench, 'primary');
  const standbys = [];
  for (const name of standbyNames) standbys.push(await primary.standby(name));
  await primary.set(settings);
  const ledger = await Ledger.open(bench, primary);
  let acknowledged = 0;
  const writer = (async () => {
    for (;;) {
      await ledger.commit();
      acknowledged++;
      await sleep(10);
    }
  })().catch(() => undefined);
  const commits = async (count: number) => {
    const wanted = acknowledged + count;
    await expect.poll(() => acknowledged, { intervals: [20] }).toBeGreaterThanOrEqual(wanted);
  };

  await commits(20);
  for (const { link } of standbys) link.delay(LINK_DELAY_MS);
  await commits(4);
  for (const { link } of standbys) link.drop();
  const beforeTheCut = acknowledged;
  await sleep(500);
  await primary.crash();
  const diedAt = Date.now();
  await writer;

  const held = [];
  for (const standby of standbys) {
    const client = await standby.connect();
    held.push({ standby, position: await flushedOn(client) });
    await client.end();
  }
  const [{ standby, position }] = held.sort((a, b) => Number(b.position - a.position));
  await standby.sql('select pg_promote()');
  const [{ kept }] = await standby.sql(
    `select count(*)::int as kept from ledger where id <= ${acknowledged}`,
  );
  return {
    lost: acknowledged - kept,
    lostSeconds: ledger.truth(diedAt, position),
    unreplicated: acknowledged - beforeTheCut,
  };
}

for (const block of [
  'PostgreSQL, 1 synchronous standby across zones',
  'PostgreSQL, 2 synchronous standbys across zones',
]) {
  test(`${block}: the planned settings lose no acknowledged commit`, async ({ bench }) => {
    const plan = planned(block);
    expect(plan.promise.zone).toMatchObject({ rpoSeconds: 0, guaranteed: true });
    const { lost, lostSeconds, unreplicated } = await loseThePrimary(bench, plan);
    expect({ lost, lostSeconds }).toEqual({ lost: 0, lostSeconds: 0 });
    // An acknowledgement may have been on its way when the links failed.
    expect(unreplicated).toBeLessThanOrEqual(1);
  });
}

test('an asynchronous standby loses commits in the same failure, but no more than planned', async ({
  bench,
}) => {
  const plan = planned('PostgreSQL, 1 asynchronous standby across zones');
  const { lost, lostSeconds } = await loseThePrimary(bench, plan);
  test.info().annotations.push({ type: 'lost', description: `${lost} commits, ${lostSeconds} s` });
  expect(lost).toBeGreaterThan(0);
  expect(lostSeconds).toBeLessThanOrEqual(plan.promise.zone.rpoSeconds!);
});

test('the WAL archive stays within its planned RPO', async ({ bench }) => {
  // A plan's shortest interval is a minute, which would make this slow.
  const { settings, promise } = planned('WAL archiving to a bucket', 2);
  const promised = promise.zone.rpoSeconds!;
  const archive = databaseFolder(bench, 'archive');
  const primary = await Postgres.primary(bench, 'primary', {
    ...settings,
    archive_command: `cp %p ${archive}/%f`,
  });
  // As the notes say to: a server that has just started ignores archive_timeout.
  await primary.sql('checkpoint');
  const ledger = await Ledger.open(bench, primary);
  const archivedTo = (): bigint => {
    const newest = readdirSync(archive).sort().at(-1);
    return newest ? (BigInt(`0x${newest.slice(16, 24)}`) + 1n) * SEGMENT_BYTES : 0n;
  };

  ledger.start();
  let worst = 0;
  // For longer than the promise, so that an archive that waits for full segments would break it.
  for (const end = Date.now() + (promised + 2) * 1000; Date.now() < end; await sleep(100))
    worst = Math.max(worst, ledger.truth(Date.now(), archivedTo()));
  test.info().annotations.push({ type: 'worst', description: `${worst} s of ${promised} s` });
  expect(worst).toBeGreaterThan(0);
  expect(worst).toBeLessThanOrEqual(promised);
});
