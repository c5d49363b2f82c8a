import { fork, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { assessOrganisation } from '../fleet/assessment';
import { ingestReport } from '../ingest/ingest-report';
import { scriptedCluster, snapshot, workload } from '../ingest/scripted-cluster.test-support';
import { createChannel } from './channel-store';
import type { AlertMessage } from './message';
import { saveAlertSettings } from './policy';
import { startReceiver } from './receivers.test-support';

const SEED = 20_260_302;
const NAMES = Array.from({ length: 40 }, (_, n) => `db-${n}`);
const CHANNELS = Array.from({ length: 8 }, (_, n) => `hook-${n}`);
const TARGET_MS = 900_000;
const BREACH_EVERY_MS = 400;
const LEAST_RANDOM_KILLS = 6;

/** `kill` accepts the message, and kills its sender before it can hear so. */
type Answer = 200 | 429 | 500 | 'none' | 'kill';
/** Each of these stalls a channel for many seconds, so they come at fixed requests and not by chance. */
const RARE_ANSWERS: Record<number, Answer> = { 10: 'none', 40: 'kill', 90: 'none' };
const seeded = <Value>(values: fc.Arbitrary<Value>, numRuns: number) =>
  fc.sample(values, { seed: SEED, numRuns, unbiased: true });
const ANSWERS = seeded(fc.constantFrom<Answer>(200, 200, 200, 200, 200, 200, 429, 500, 500), 5000);
const KILL_PAUSES_MS = seeded(fc.integer({ min: 0, max: 1200 }), 100);

interface Request {
  channel: string;
  id: string;
  pid: number;
  type: string;
  data: AlertMessage;
  answer: Answer;
}

const accepted = ({ answer }: Request) => answer === 200 || answer === 'kill';
const about = (name: string) => (request: Request) => request.data.workloads[0].name === name;

async function startFailingReceiver(
  answerTo: (index: number) => Answer,
  kill: (pid: number) => Promise<void>,
) {
  const requests: Request[] = [];
  const receiver = await startReceiver(async ({ path, headers, body }, index) => {
    const [answer, pid] = [answerTo(index), Number(headers['worker-pid'])];
    requests.push({ ...JSON.parse(body), channel: basename(path), id: headers['webhook-id'], pid, answer });
    if (answer === 'kill') await kill(pid);
    if (answer === 'kill' || answer === 'none') return 'hang';
    // Widens the gap between send and record, so that random kills fall in it too.
    await sleep(30);
    return { status: answer, headers: answer === 429 ? { 'Retry-After': '1' } : undefined };
  });
  onTestFinished(receiver.stop);
  return { requests, url: receiver.url };
}

/** Two worker processes. One that is killed is replaced. */
function startPair() {
  const running = new Map<number, { child: ChildProcess; ready: Promise<unknown> }>();
  const killed = new Set<number>();
  const start = () => {
    const child = fork(new URL('./worker-process.test-support.ts', import.meta.url), {
      execArgv: ['--import', 'tsx'],
    });
    running.set(child.pid!, { child, ready: Promise.race([once(child, 'message'), once(child, 'exit')]) });
  };
  start();
  start();
  onTestFinished(() => running.forEach(({ child }) => child.kill('SIGKILL')));
  return {
    killed,
    pids: () => [...running.keys()],
    ready: () => Promise.all([...running.values()].map(({ ready }) => ready)),
    exitCodes: () => [...running.values()].map(({ child }) => child.exitCode),
    async kill(pid: number) {
      const child = running.get(pid)?.child;
      if (!child) return;
      expect(child.exitCode, 'A worker ended by itself').toBeNull();
      child.kill('SIGKILL');
      running.delete(pid);
      killed.add(pid);
      start();
      await once(child, 'exit');
    },
  };
}

test('with workers killed at random and a failing receiver, no alert is lost, reordered or needlessly repeated', async () => {
  vi.stubEnv('HIGHWATER_ALLOW_PRIVATE_WEBHOOKS', 'true');
  const { db, clusterId } = await scriptedCluster();
  const workers = startPair();
  let calm = false;
  const { requests, url } = await startFailingReceiver(
    (index) => (calm ? 200 : (RARE_ANSWERS[index] ?? ANSWERS[index])),
    workers.kill,
  );
  await saveAlertSettings(db, { holdDownSeconds: 0, reminderSeconds: null }, Date.now());
  for (const name of CHANNELS)
    await createChannel(
      db,
      { kind: 'webhook', name, weeklyDigest: false, url: `${url}/${name}` },
      Date.now(),
    );

  const report = (now: number, cuts: [name: string, at: number][]) => {
    const [observedAt, header] = [new Date(now).toISOString(), { id: randomUUID(), intervalSeconds: 3600 }];
    const workloads = cuts.map(([name, at]) => {
      const cut = new Date(at).toISOString();
      // A source of its own keeps each breach an alert of its own.
      return workload(name, [snapshot(0, { id: cut, source: name, dataTime: cut, usableFrom: cut })]);
    });
    return ingestReport(db, clusterId, { ...header, observedAt, sentAt: observedAt, workloads }, now);
  };
  const fresh = (names: string[], now = Date.now()) =>
    report(
      now,
      names.map((name) => [name, now]),
    );
  // Met at first contact, since what is wrong by then goes out as one summary.
  await fresh(NAMES);
  await assessOrganisation(db, Date.now());
  await workers.ready();
  const start = Date.now();
  await report(
    start,
    NAMES.map((name, n) => [name, start + n * BREACH_EVERY_MS - TARGET_MS]),
  );

  // Each is mended once any channel has been offered its alert, so on the others its end queues behind it.
  let unmended = NAMES;
  const mend = async () => {
    const told = unmended.filter((name) => requests.some(about(name)));
    unmended = unmended.filter((name) => !told.includes(name));
    if (told.length > 0) await fresh(told);
  };
  const lastBreachAt = start + NAMES.length * BREACH_EVERY_MS;
  for (const [kills, pause] of KILL_PAUSES_MS.entries()) {
    const rareOnesGiven = Object.keys(RARE_ANSWERS).every((index) => Number(index) < requests.length);
    if (kills >= LEAST_RANDOM_KILLS && rareOnesGiven && Date.now() > lastBreachAt) break;
    await workers.ready();
    await mend();
    await sleep(pause);
    await workers.kill(workers.pids()[pause % 2]);
  }
  calm = true;
  const outstanding = async () => {
    await mend();
    const open = await db.prisma.alert.count({ where: { resolvedAt: null } });
    return { unmended, open, unsent: await db.prisma.delivery.count({ where: { state: { not: 'sent' } } }) };
  };
  await expect
    .poll(outstanding, { timeout: 90_000, interval: 250 })
    .toEqual({ unmended: [], open: 0, unsent: 0 });

  expect(new Set(requests.map(({ answer }) => answer))).toEqual(new Set([200, 429, 500, 'none', 'kill']));
  expect(workers.exitCodes()).toEqual([null, null]);
  let repeats = 0;
  for (const channel of CHANNELS) {
    const received = requests.filter((request) => request.channel === channel);
    for (const name of NAMES) {
      const tries = received.filter(about(name));
      const runs = tries.filter(({ id }, index) => id !== tries[index + 1]?.id);
      // One id for each message, no try at the second until the first is over, and both taken in the end.
      expect(
        runs.map((last) => [last.type, last.data.alertId, accepted(last)]),
        `${name} at ${channel}`,
      ).toEqual(['alert.firing', 'alert.resolved'].map((type) => [type, tries[0]?.data.alertId, true]));
    }
    for (const [index, request] of received.entries()) {
      const later = received.slice(index + 1);
      if (!accepted(request) || !later.some(({ id }) => id === request.id)) continue;
      repeats += 1;
      const lastWords = workers.killed.has(request.pid) && later.every(({ pid }) => pid !== request.pid);
      expect(lastWords, `${request.id} was repeated, though its sender lived to record it`).toBe(true);
    }
  }
  expect(repeats).toBeGreaterThan(0);
  expect(new Set(requests.map(({ id }) => id)).size).toBe(CHANNELS.length * NAMES.length * 2);
}, 240_000);
