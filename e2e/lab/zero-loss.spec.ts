import { expect } from '@playwright/test';
import { member } from './rig/agent';
import { createStatefulSet, ZONES } from './rig/cluster-objects';
import { test } from './rig/fixtures';
import { Ledger } from './rig/ledger';
import { Postgres } from './rig/postgres';
import { forSeconds, sampleTruth } from './rig/truth';

const annotations = { 'highwater.dev/rpo.zone': '0' };

test('only a synchronous standby in another zone gives zero', async ({
  bench,
  kubernetes,
  fleet,
  startAgent,
}) => {
  const primary = await Postgres.primary(bench, 'primary');
  const standby = await primary.standby('standby');
  // The same two servers, described four ways.
  const databases = [];
  for (const [name, zone] of Object.entries({ apart: ZONES[1], together: ZONES[0] })) {
    const pods = [{ zone: ZONES[0], ip: '127.0.0.1' }, { zone }];
    await createStatefulSet(kubernetes, {
      namespace: name,
      name,
      annotations,
      claimTemplates: ['data', 'wal'],
      pods,
    });
    databases.push(
      {
        workload: { namespace: name, name },
        dsn: primary.dsn.replace('host=127.0.0.1 ', ''),
        members: [{ name: `${name}-1`, applicationName: standby.name, dsn: standby.dsn }],
      },
      { name: `${name}-outside`, annotations, members: [member(primary, ZONES[0]), member(standby, zone)] },
    );
  }
  startAgent(fleet, { databases, intervalSeconds: 2 });
  const expectZone = async (name: string, expected: Record<string, unknown>) => {
    for (const each of [name, `${name}-outside`])
      await expect.poll(() => fleet.scenario(each, 'zone'), each).toMatchObject(expected);
  };

  await test.step('caught up is not zero', () => expectZone('apart', { status: 'breached', rpoSeconds: 0 }));

  await primary.set({ synchronous_standby_names: standby.name });
  const ledger = await Ledger.open(bench, primary);
  ledger.start();
  await test.step('another zone', () =>
    expectZone('apart', { status: 'met', rpoSeconds: 0, designedRpoSeconds: 0 }));
  await test.step('the same zone', () => expectZone('together', { status: 'unprotected', rpoSeconds: null }));

  await test.step('the ledger agrees, even on a slow link', async () => {
    const disk = await standby.connect();
    bench.onClose(() => disk.end());
    standby.link.delay(300);
    const truths = await sampleTruth(ledger, disk, forSeconds(3));
    expect(Math.max(...truths.map(({ least }) => least))).toBe(0);
    const history = await fleet.exposure('apart', 'zone', truths[0].at, Date.now());
    expect(history).toMatchObject({ peakSeconds: 0, breachedSeconds: 0, unknownSeconds: 0 });
  });

  await test.step('commits that do not wait end the guarantee', async () => {
    await primary.set({ synchronous_commit: 'local' });
    await expectZone('apart', { status: 'breached' });
  });
});
