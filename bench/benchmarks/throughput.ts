import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import pg from 'pg';
import { programPath } from '@/e2e/lab/programs';
import { Bench } from '@/e2e/lab/rig/bench';
import type { Link } from '@/e2e/lab/rig/link';
import { Postgres } from '@/e2e/lab/rig/postgres';
import { completeInputs } from '@/server/planner/inputs';
import { predictThroughput } from '@/server/planner/throughput';
import type { Benchmark, Figure } from '../benchmark';
import { millisecondsOf } from '../timing';

/** TPC-B updates one of `scale` branch rows in every transaction. */
const WORKLOADS = [
  { name: 'No hot rows', script: 'simple-update', scale: 4, hotRows: 0 },
  { name: '4 hot rows', script: 'tpcb-like', scale: 4, hotRows: 4 },
  { name: '1 hot row', script: 'tpcb-like', scale: 1, hotRows: 1 },
];
const CLIENTS = [4, 16];
const ONE_WAY_DELAYS_MS = [1, 5, 15];
const RUN_SECONDS = 4;
const GOAL_PERCENT = 10;

type Workload = (typeof WORKLOADS)[number];

interface Pair {
  primary: Postgres;
  link: Link;
  direct: pg.Client;
  throughLink: pg.Client;
}

interface Comparison {
  hot: boolean;
  errorPercent: number;
  inRange: boolean;
}

async function pgbench(primary: Postgres, scale: number, options: string[]): Promise<string> {
  const server = ['-h', '127.0.0.1', '-p', String(primary.port), '-U', 'postgres', `scale${scale}`];
  return (await promisify(execFile)(programPath('pgbench'), [...options, ...server])).stdout;
}

async function connectThrough(bench: Bench, link: Link): Promise<pg.Client> {
  const client = new pg.Client({ host: '127.0.0.1', port: link.port, user: 'postgres', ssl: false });
  // A query in flight still rejects.
  client.on('error', () => undefined);
  await client.connect();
  bench.onClose(() => client.end());
  return client;
}

/**
 * The proxy delivers every 5 ms, or when more bytes come. Queued commits fall in step with that timer and
 * wait longer than a ping shows, so a message that needs no answer goes through it each millisecond.
 */
async function keepFlowing(bench: Bench, link: Link): Promise<void> {
  const { connection } = await connectThrough(bench, link);
  const timer = setInterval(() => connection.flush(), 1);
  bench.onClose(() => clearInterval(timer));
}

async function startPair(bench: Bench): Promise<Pair> {
  // No checkpoint may fall inside a run.
  const settings = { shared_buffers: '128MB', max_wal_size: '4GB', checkpoint_timeout: '1h' };
  const primary = await Postgres.primary(bench, 'primary', settings);
  for (const scale of new Set(WORKLOADS.map((workload) => workload.scale))) {
    await primary.sql(`create database scale${scale}`);
    await pgbench(primary, scale, ['-i', '-q', '-s', String(scale)]);
  }
  const { link } = await primary.standby('standby');
  await primary.set({ synchronous_standby_names: 'standby' });
  const direct = await primary.connect();
  bench.onClose(() => direct.end());
  await keepFlowing(bench, link);
  return { primary, link, direct, throughLink: await connectThrough(bench, link) };
}

/** What the proxy adds to an empty query, which under load is more than it was asked to add. */
async function roundTripDuring({ direct, throughLink }: Pair, run: Promise<unknown>): Promise<number> {
  const ended = run.then(() => true);
  const extras: number[] = [];
  do {
    const far = await millisecondsOf(() => throughLink.query(''));
    extras.push(far - (await millisecondsOf(() => direct.query(''))));
    // Uneven pauses keep the pings out of step with the commits.
  } while (!(await Promise.race([ended, sleep(20 + (extras.length % 11), false)])));
  return Math.max(0, extras.reduce((sum, extra) => sum + extra) / extras.length);
}

async function measure(
  pair: Pair,
  { script, scale }: Workload,
  clients: number,
  delayMs: number,
): Promise<{ tps: number; rttMs: number }> {
  pair.link.delay(delayMs);
  const options = ['-M', 'prepared', '-b', script, '-c', String(clients), '-T', String(RUN_SECONDS)];
  const run = pgbench(pair.primary, scale, options);
  const rttMs = await roundTripDuring(pair, run);
  const tps = Number(/^tps = ([\d.]+)/m.exec(await run)?.[1]);
  if (!(tps > 0)) throw new Error(`pgbench gave no rate:\n${await run}`);
  const { rowCount } = await pair.direct.query("select from pg_stat_replication where sync_state = 'sync'");
  if (rowCount !== 1) throw new Error('The standby was not synchronous.');
  return { tps, rttMs };
}

async function compare(pair: Pair, workload: Workload, clients: number): Promise<Comparison[]> {
  const { name, hotRows } = workload;
  const baseline = await measure(pair, workload, clients, 0);
  const given = { tps: baseline.tps, syncRttMs: baseline.rttMs, clients, hotRows };
  const load = completeInputs({ workload: given }).inputs.workload;
  console.log(
    `  ${name}, ${clients} clients: ${baseline.tps.toFixed(0)} tps at ${baseline.rttMs.toFixed(1)} ms`,
  );
  const comparisons: Comparison[] = [];
  for (const delayMs of ONE_WAY_DELAYS_MS) {
    const { tps, rttMs } = await measure(pair, workload, clients, delayMs);
    const { low, expected, high } = predictThroughput(load, rttMs);
    const predicted = `${expected.toFixed(0)} (${low.toFixed(0)} to ${high.toFixed(0)})`;
    if (!(0 < low && low <= expected && expected <= high && Number.isFinite(high)))
      throw new Error(`The prediction makes no sense: ${predicted}`);
    const errorPercent = (expected / tps - 1) * 100;
    const inRange = low <= tps && tps <= high;
    comparisons.push({ hot: hotRows > 0, errorPercent, inRange });
    console.log(
      `    at ${rttMs.toFixed(1)} ms: predicted ${predicted}, measured ${tps.toFixed(0)},`,
      `error ${errorPercent.toFixed(1)}%, ${inRange ? 'inside' : 'OUTSIDE'} the range`,
    );
  }
  return comparisons;
}

function medianError(name: string, comparisons: Comparison[]): Figure {
  const errors = comparisons.map(({ errorPercent }) => Math.abs(errorPercent)).sort((a, b) => a - b);
  const middle = (errors.length - 1) / 2;
  const value = ((errors[Math.floor(middle)] ?? NaN) + (errors[Math.ceil(middle)] ?? NaN)) / 2;
  return { name, value, unit: '%', under: GOAL_PERCENT };
}

export const throughput: Benchmark = async () => {
  const bench = new Bench();
  const all: Comparison[] = [];
  try {
    const pair = await startPair(bench);
    for (const workload of WORKLOADS) {
      await measure(pair, workload, 4, 0); // Warms the caches.
      for (const clients of CLIENTS) all.push(...(await compare(pair, workload, clients)));
    }
  } finally {
    await bench.close();
  }
  const [hot, cold] = [all.filter((each) => each.hot), all.filter((each) => !each.hot)];
  const outside = all.filter(({ inRange }) => !inRange).length;
  return [
    medianError('Median error without hot rows', cold),
    medianError('Median error with hot rows', hot),
    { name: 'Measurements outside the range shown', value: outside, unit: `of ${all.length}`, under: 1 },
  ];
};
