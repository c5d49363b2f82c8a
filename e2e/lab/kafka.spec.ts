import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { createSnapshot, createStatefulSet, ZONES } from './rig/cluster-objects';
import { test } from './rig/fixtures';
import { Kafka, KAFKA_LOGIN } from './rig/kafka';

const MINUTE = 60_000;
const CONTENTS = 'card-4111-1111';

test('a topic counts only while it reaches back to the newest snapshot', async ({
  bench,
  kubernetes,
  fleet,
  recorder,
  startAgent,
}) => {
  // The first run fetches the broker.
  test.slow();
  const [namespace, name, claim, topic] = ['log-first', 'balances', 'data-balances-0', 'payments'];
  const kafka = await Kafka.start(bench, 'second-hall');
  const began = Date.now();
  const ago = (minutes: number) => began - minutes * MINUTE;
  await kafka.client(topic, 'create');
  await kafka.client(topic, 'produce', CONTENTS, ago(60), ago(30), ago(10));
  await createStatefulSet(kubernetes, {
    namespace,
    name,
    annotations: { 'highwater.dev/rebuilt-from': `events/${topic}`, 'highwater.dev/rpo.zone': '0s' },
    claimTemplates: ['data'],
    pods: [{ zone: ZONES[0] }],
  });
  await createSnapshot(kubernetes, { namespace, name: 'first', claim, cutAt: ago(20) });

  const passwordFile = bench.path('kafka-password');
  const cluster = {
    name: 'events',
    brokers: [kafka.address],
    sasl: 'PLAIN',
    user: KAFKA_LOGIN.user,
    passwordFile,
    place: { cluster: '*' },
    racks: { 'second-hall': ZONES[1] },
  };
  const config = { kafka: { clusters: [cluster] } };
  writeFileSync(passwordFile, 'a-wrong-password\n');
  const agent = startAgent(recorder, { config });
  const log = () => recorder.copy(name, `kafka/events/${topic}`);
  const error = () => recorder.source('kafka')?.error;

  await test.step('a refused login and a missing privilege are told apart', async () => {
    await expect.poll(error).toContain('the login was refused');
    writeFileSync(passwordFile, `${KAFKA_LOGIN.password}\n`);
    await expect.poll(error).toContain('allow the agent');
    expect(log()).toBeUndefined();
    await kafka.client(topic, 'allow', KAFKA_LOGIN.user);
    await expect.poll(() => log()?.replayBytes).toBe(2 ** 20);
    expect(Date.parse(log()?.unbrokenSince ?? '')).toBe(ago(60));
    expect(log()?.storage).toMatchObject({
      copies: [{ id: 'broker-1', place: { zone: ZONES[1], cluster: '*' } }],
      quorums: [{ acks: 1, floor: 1 }],
    });
  });

  startAgent(fleet, { config });
  const zone = () => fleet.scenario(name, 'zone');
  const losesNothing = () => expect.poll(zone).toMatchObject({ rpoSeconds: 0 });
  const losesAllSince = async (cut: number) => {
    await expect.poll(async () => (await zone())?.rpoSeconds).toBeGreaterThan(0);
    const at = Date.now() - 1;
    const shown = await fleet.scenario(name, 'zone', at);
    expect(shown?.status).toBe('breached');
    expect(Math.abs((shown?.rpoSeconds ?? 0) - (at - cut) / 1000)).toBeLessThan(2);
  };
  const reachesBackTo = () => Date.parse(log()?.unbrokenSince ?? '');

  await test.step('records that are deleted end it only once the snapshot needs them', async () => {
    await losesNothing();
    await kafka.client(topic, 'delete-before', 1);
    await expect.poll(reachesBackTo).toBe(ago(30));
    await losesNothing();
    await kafka.client(topic, 'delete-before', 2);
    await losesAllSince(ago(20));
  });

  await test.step('a newer snapshot brings it back, until retention passes that too', async () => {
    await createSnapshot(kubernetes, { namespace, name: 'second', claim, cutAt: ago(5) });
    await losesNothing();
    await kafka.client(topic, 'set', 'retention.ms', MINUTE);
    await expect.poll(() => kafka.client(topic, 'start')).toBe('3');
    await losesAllSince(ago(5));
    await kafka.client(topic, 'set', 'retention.ms', -1);
    await expect.poll(reachesBackTo).toBeGreaterThan(began);
    await expect
      .poll(() => recorder.bodies.findLast((body) => body.includes('needsBase')))
      .not.toContain('reachSeconds');
    await losesAllSince(ago(5));
  });

  // Cuts are rounded down to a second, and the two agents saw the topic emptied a moment apart.
  await createSnapshot(kubernetes, { namespace, name: 'third', claim, cutAt: Date.now() + 3000 });
  await losesNothing();
  await kafka.daemon.stop();
  await expect.poll(async () => (await zone())?.status).toBe('unknown');
  const said = recorder.bodies.join() + agent.log();
  for (const secret of [CONTENTS, KAFKA_LOGIN.password, 'a-wrong-password'])
    expect(said).not.toContain(secret);
});
