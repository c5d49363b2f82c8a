import { expect } from '@playwright/test';
import { member } from './rig/agent';
import { test } from './rig/fixtures';
import { exposureAt } from './rig/highwater';
import { Ledger } from './rig/ledger';
import { Postgres } from './rig/postgres';
import { forSeconds, sampleTruth, type Truth } from './rig/truth';

const MAX_OVER_SECONDS = 3;
// History keeps whole milliseconds.
const ROUNDING_SECONDS = 0.002;
const annotations = { 'highwater.dev/rpo.zone': '5m' };

test('history is never below the ledger, and at most 3 s above it', async ({ bench, fleet, startAgent }) => {
  const primary = await Postgres.primary(bench, 'primary');
  const standby = await primary.standby('standby');
  const [ledger, disk] = [await Ledger.open(bench, primary), await standby.connect()];
  bench.onClose(() => disk.end());
  const views = { 'standby-probed': true, 'primary-only': false };
  const databases = Object.entries(views).map(([name, direct]) => ({
    name,
    annotations,
    members: [member(primary, 'a'), member(standby, 'b', { direct })],
  }));
  startAgent(fleet, { databases, intervalSeconds: 2 });
  for (const { name } of databases)
    await expect.poll(() => fleet.scenario(name, 'zone')).toMatchObject({ status: 'met' });

  const phases = new Map<string, Truth[]>();
  const catchingUp: Truth[] = [];
  async function phase(name: string, seconds: number, peak: [number, number]) {
    const samples = await sampleTruth(ledger, disk, forSeconds(seconds));
    phases.set(name, samples);
    const worst = Math.max(...samples.map((sample) => sample.least));
    expect(worst, `the true loss when ${name}`).toBeGreaterThanOrEqual(peak[0]);
    expect(worst, `the true loss when ${name}`).toBeLessThanOrEqual(peak[1]);
  }
  // The truth falls at once when a link returns, and the probe learns of it at its next sample.
  async function heal() {
    standby.link.heal();
    const settled = (samples: Truth[]) =>
      samples.length >= 15 && samples.slice(-15).every(({ most }) => most < 1);
    catchingUp.push(...(await sampleTruth(ledger, disk, settled)));
  }

  ledger.start();
  await phase('healthy', 5, [0, Infinity]);
  await ledger.stop();
  await phase('idle', 6, [0, Infinity]);
  standby.link.freeze();
  await primary.sql('checkpoint');
  await phase('idle and frozen', 5, [0, 0]);
  await ledger.commit();
  await phase('frozen after one write', 5, [4, Infinity]);
  await heal();
  ledger.start();
  standby.link.delay(1000);
  await phase('delayed', 6, [0.9, Infinity]);
  standby.link.freeze();
  await phase('frozen', 7, [6, Infinity]);
  await heal();
  standby.link.drop();
  await phase('dropped', 7, [6, Infinity]);
  await heal();
  await standby.sql('select pg_wal_replay_pause()');
  await phase('replay paused', 6, [0, 3]);

  const all = [...phases.values(), catchingUp].flat();
  const [from, to] = [Math.min(...all.map(({ at }) => at)), Date.now()];
  // A standby that is new to history shows that a report from after the last sample has been applied.
  await primary.standby('marker');
  const figures = [];
  for (const { name } of databases) {
    await expect
      .poll(async () => (await fleet.workload(name))?.findings.map(({ code }) => code))
      .toContain('postgres-standby-unlisted');
    const history = await fleet.exposure(name, 'zone', from - 1, to);
    expect(history.unknownSeconds).toBe(0);
    const below = all.filter(({ at, least }) => !(exposureAt(history, at) >= least - ROUNDING_SECONDS));
    expect
      .soft(
        below.map((sample) => ({ ...sample, held: exposureAt(history, sample.at) })),
        `${name}: below the truth`,
      )
      .toEqual([]);

    const late = catchingUp.filter(({ at, most }) => exposureAt(history, at) > most + MAX_OVER_SECONDS);
    const explained = ({ at }: Truth) =>
      all.some(
        (earlier) =>
          earlier.at <= at &&
          earlier.at >= at - MAX_OVER_SECONDS * 1000 &&
          exposureAt(history, at) <= earlier.most + MAX_OVER_SECONDS,
      );
    expect
      .soft(
        late.filter((sample) => !explained(sample)),
        `${name}: slow to see a catch-up`,
      )
      .toEqual([]);
    console.log(`${name}: ${late.length} moments fell between a catch-up and the probe's sight of it`);

    for (const [phase, samples] of phases) {
      const over = samples.map(({ at, most }) => exposureAt(history, at) - most).sort((a, b) => a - b);
      const [least, median, most] = [0, over.length >> 1, over.length - 1].map((i) =>
        Number(over[i].toFixed(2)),
      );
      figures.push({ view: name, phase, samples: over.length, least, median, most });
      expect.soft(most, `${name}, ${phase}: over the truth`).toBeLessThanOrEqual(MAX_OVER_SECONDS);

      const truth = samples[samples.length >> 1];
      const listed = (await fleet.scenario(name, 'zone', truth.at))?.rpoSeconds;
      const label = `${name}, ${phase}: the list for a past moment`;
      expect.soft(listed, label).toBeGreaterThanOrEqual(truth.least - ROUNDING_SECONDS);
      expect.soft(listed, label).toBeLessThanOrEqual(truth.most + MAX_OVER_SECONDS);
    }
  }
  console.log(`Seconds by which history is over the ledger (${all.length} moments):`);
  console.table(figures);
});
