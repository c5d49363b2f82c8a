import { mkdirSync, readdirSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import type { RunPage, RunRow } from '@/server/benchmarks/views';
import { freePort } from './rig/bench';
import { jobArguments, runBenchmark, scratchDatabase, type Benchmark } from './rig/benchmark';
import { test } from './rig/fixtures';
import type { Highwater } from './rig/highwater';
import { Link } from './rig/link';
import { MariaDb, SCRATCH_USER } from './rig/mariadb';
import { Postgres } from './rig/postgres';

async function succeeds({ ended }: Benchmark): Promise<void> {
  const { status, output } = await ended;
  expect(status, output).toBe(0);
  expect(output).not.toContain(SCRATCH_USER.password);
}

/** Oldest first. */
async function runsOf(highwater: Highwater, experiment: string): Promise<RunRow[]> {
  const { items } = await highwater.call<RunPage>(
    `benchmarks?${new URLSearchParams({ search: experiment })}`,
  );
  expect(items.filter(({ incomplete }) => incomplete)).toEqual([]);
  return items.reverse();
}

/** The change in percent that the newest comparison shows. */
async function shownChange(page: Page, highwater: Highwater): Promise<number> {
  await highwater.signIn(page);
  await page.goto(`${highwater.server.url}/benchmarks`);
  const headline = page.getByTestId('comparison').first().getByTestId('headline-change');
  await expect(headline).toContainText('%');
  return Number(/[-+]?[\d.]+(?=\s?%)/.exec((await headline.innerText()).replace('−', '-'))?.[0]);
}

const meanTps = (runs: RunRow[]): number =>
  runs.reduce((sum, { metrics }) => sum + (metrics.tps ?? NaN), 0) / runs.length;

test('pgbench shows the cost of a delayed synchronous standby in the browser', async ({
  bench,
  agentBinary,
  highwater,
  fleet,
  page,
}) => {
  const rttMs = 200;
  const primary = await Postgres.primary(bench, 'primary');
  const database = await scratchDatabase(primary);
  const standby = await primary.standby('far');
  await primary.set({ synchronous_standby_names: 'far' });
  standby.link.delay(rttMs / 2);

  const experiment = 'delayed standby';
  const load = { clients: 1, scale: 1, seconds: 2, rounds: 3 };
  const args = jobArguments({ test: 'pgbench', database, experiment, rttMs, ...load });
  await succeeds(runBenchmark(bench, agentBinary, fleet, args));

  const runs = await runsOf(highwater, experiment);
  const order = runs.map(({ round, context }) => `${round} ${context.synchronousCommit}`);
  expect(order).toEqual(['1 local', '1 on', '2 on', '2 local', '3 local', '3 on']);
  const [local, waiting] = [
    runs.filter((run) => run.label === 'local'),
    runs.filter((run) => run.label === 'on'),
  ];
  // No commit can beat the link.
  for (const run of waiting) expect(run.metrics.latencyAvgMs).toBeGreaterThanOrEqual(rttMs);

  const shown = await shownChange(page, highwater);
  console.log(`pgbench: ${meanTps(local)} tps at local, ${meanTps(waiting)} at on, shown as ${shown}%`);
  expect(shown).toBeLessThan(-50);
  expect(Math.abs(shown - 100 * (meanTps(waiting) / meanTps(local) - 1))).toBeLessThan(10);
  expect(await primary.sql("select from pg_namespace where nspname ~ 'highwater'", 'scratch')).toEqual([]);
});

test('sysbench compares two MariaDB databases', async ({ bench, agentBinary, highwater, fleet, page }) => {
  const server = await MariaDb.start(bench, ['near', 'far']);
  const link = await Link.open(bench, server.port);
  link.delay(20);
  const experiment = 'far database';
  const databases = { database: server.address('near'), against: server.address('far', link.port) };
  const load = { clients: 1, tables: 1, rows: 1000, seconds: 1, rounds: 3 };
  const args = jobArguments({ test: 'sysbench', experiment, ...databases, ...load });
  await succeeds(runBenchmark(bench, agentBinary, fleet, args));

  const runs = await runsOf(highwater, experiment);
  expect(runs.map(({ tool }) => tool)).toEqual(Array(6).fill('sysbench'));
  expect(await shownChange(page, highwater)).toBeLessThan(-50);
  expect(await server.sql('show tables in near; show tables in far')).toEqual([]);
});

test('fio sweeps a folder and leaves it empty', async ({ bench, agentBinary, highwater, fleet }) => {
  const folder = bench.path('scratch: 1');
  mkdirSync(folder);
  const load = { workloads: '1,3', seconds: 1, rounds: 1, sizeMiB: 8 };
  const args = jobArguments({ test: 'fio', storageClasses: 'lab-disk', experiment: 'sweep', ...load });
  const here = args.map((argument) => argument.replace('/scratch/0', folder));
  await succeeds(runBenchmark(bench, agentBinary, fleet, here));

  const runs = await runsOf(highwater, 'sweep');
  expect(runs.map(({ context }) => context)).toEqual([
    { storageClass: 'lab-disk', workloads: 1 },
    { storageClass: 'lab-disk', workloads: 3 },
  ]);
  for (const { metrics } of runs) {
    const { readIops, writeIops, readBytesPerSecond, writeBytesPerSecond, fsyncAvgMs } = metrics;
    for (const value of [readIops, writeIops, readBytesPerSecond, writeBytesPerSecond, fsyncAvgMs]) {
      expect(value, JSON.stringify(metrics)).toBeGreaterThan(0);
    }
  }
  expect(readdirSync(folder)).toEqual([]);
});

test('rtt measures the link between two agents', async ({ bench, agentBinary, highwater, fleet }) => {
  const port = await freePort();
  const listener = runBenchmark(bench, agentBinary, fleet, ['bench', 'rtt', `--listen=127.0.0.1:${port}`]);
  await expect.poll(listener.output).toContain('Listening');
  const link = await Link.open(bench, port);
  link.delay(15);
  const to = `127.0.0.1:${link.port}`;
  const args = jobArguments({ test: 'rtt', mode: 'agent', to, link: 'region', experiment: 'echo' });
  await succeeds(runBenchmark(bench, agentBinary, fleet, args));

  const [run] = await runsOf(highwater, 'echo');
  expect(run).toMatchObject({ tool: 'rtt', context: { link: 'region' } });
  expect(run?.metrics.latencyMinMs).toBeGreaterThanOrEqual(30);
});
