import { expect } from '@playwright/test';
import { member } from './rig/agent';
import { test } from './rig/fixtures';
import { Ledger } from './rig/ledger';
import { PgBackRest } from './rig/pgbackrest';

// One poll of the repository and one sample, with room for a busy machine.
const MOST_OVERSTATED_SECONDS = 3;

test('a restore from a broken pgBackRest archive loses no more than was shown', async ({
  bench,
  fleet,
  startAgent,
}) => {
  test.setTimeout(240_000);
  const name = 'ledger';
  const repository = await PgBackRest.start(bench);
  const { primary } = repository;
  startAgent(fleet, {
    databases: [
      {
        name,
        annotations: { 'highwater.dev/rpo.zone': '1h' },
        members: [member(primary, 'a')],
        pgbackrest: repository.agentConfig,
      },
    ],
  });
  const zone = (at?: number) => fleet.scenario(name, 'zone', at);
  const findings = async () => (await fleet.workload(name))?.findings.map(({ code }) => code);
  const soon = { intervals: [250], timeout: 60_000 };
  const archiveKeepsUp = () =>
    expect
      .poll(async () => {
        const shown = await zone();
        return shown?.copyId === 'repo1/archive' && (shown.rpoSeconds ?? Infinity) < 4;
      }, soon)
      .toBe(true);

  async function loseThePrimary(ledger: Ledger, cause: string): Promise<void> {
    await expect.poll(async () => (await zone())?.rpoSeconds, soon).toBeGreaterThan(6);
    await ledger.stop();
    const at = Date.now();
    const shownThen = await zone(at);
    await repository.destroyAndRestore();
    const [kept] = await primary.sql<{ rows: string }>('select count(*) as rows from ledger');
    const lost = ledger.lostAfter(Number(kept?.rows), at);
    const history = await zone(at);
    console.log(
      `${cause}: lost ${lost.commits} commits, ${lost.seconds} s; shown ${shownThen?.rpoSeconds} s; history ${history?.rpoSeconds} s`,
    );
    expect(lost.commits).toBeGreaterThan(0);
    for (const shown of [shownThen, history]) {
      expect(shown?.copyId).toBe('repo1/archive');
      expect(shown?.rpoSeconds).toBeGreaterThanOrEqual(lost.seconds);
      expect(shown?.rpoSeconds).toBeLessThan(lost.seconds + MOST_OVERSTATED_SECONDS);
    }
  }

  await test.step('an archive with no backup protects nothing', async () => {
    await expect.poll(findings, soon).toContain('pgbackrest-no-backup');
    expect(await zone()).toMatchObject({ status: 'unprotected' });
  });

  await test.step('pushes fail', async () => {
    const ledger = await Ledger.open(bench, primary);
    ledger.start();
    await repository.backup('full');
    await repository.backup('incr');
    await repository.archived(1);
    await archiveKeepsUp();
    repository.refuseWrites();
    await expect.poll(findings, soon).toContain('postgres-archive-failing');
    await loseThePrimary(ledger, 'failing pushes');
  });

  await test.step('on the new timeline, WAL is dropped with success reported, and archiving resumes', async () => {
    await primary.sql('truncate ledger');
    const ledger = await Ledger.open(bench, primary);
    ledger.start();
    await repository.archived(2);
    await archiveKeepsUp();
    await repository.dropSomeLog();
    await repository.archived(2);
    await expect.poll(findings, soon).toContain('pgbackrest-archive-gap');
    expect(await findings()).not.toContain('postgres-archive-failing');
    await loseThePrimary(ledger, 'dropped WAL');
  });
});
