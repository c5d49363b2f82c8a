import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { startSlack, startSmtp } from '@/server/alerts/receivers.test-support';
import { member, runAgent } from './rig/agent';
import { test } from './rig/fixtures';
import { Ledger } from './rig/ledger';
import { Postgres } from './rig/postgres';

const intervalSeconds = 3;
const TARGET_SECONDS = 10;
const holdDownSeconds = 2;
/** Long enough for another report to arrive, and for what it raises to outlast the hold-down. */
const QUIET_MS = (intervalSeconds + holdDownSeconds + 2) * 1000;

test("cutting a standby's link sends one message to Slack and by email, and healing it one resolution", async ({
  bench,
  highwater,
  agentBinary,
}) => {
  const [slack, smtp] = [await startSlack(), await startSmtp()];
  bench.onClose(slack.stop);
  bench.onClose(smtp.stop);
  const [organisation, primary] = await Promise.all([
    highwater.addOrganisation(),
    Postgres.primary(bench, 'primary'),
  ]);
  const standby = await primary.standby('standby');
  (await Ledger.open(bench, primary)).start();
  const fleet = await organisation.addCluster();
  const annotations = { 'highwater.dev/rpo.zone': `${TARGET_SECONDS}s` };
  const databases = [{ name: 'orders', annotations, members: [member(primary, 'a'), member(standby, 'b')] }];
  runAgent(bench, agentBinary, undefined, { url: fleet.url, token: fleet.token, databases, intervalSeconds });
  const alerts = async (state: string) =>
    (await organisation.call<{ items: { id: string }[] }>(`alerts?state=${state}`)).items;
  await expect.poll(() => fleet.scenario('orders', 'zone')).toMatchObject({ status: 'met' });
  await expect.poll(() => alerts('open')).toEqual([]);

  await organisation.call('alerts/settings', { holdDownSeconds });
  await organisation.call('channels', { kind: 'slack', name: 'Slack', url: slack.url });
  const [from, to] = ['highwater@example.com', ['sre@example.com']];
  const mailServer = { host: '127.0.0.1', port: smtp.port, security: 'none' };
  await organisation.call('channels', { kind: 'email', name: 'Email', ...mailServer, from, to });
  const expectMessages = async (count: number) => {
    const counts = () => [slack.requests.length, slack.messages.length, smtp.mails.length];
    await expect.poll(counts, { timeout: 60_000 }).toEqual([count, count, count]);
    await sleep(QUIET_MS);
    expect(counts(), slack.messages.map(({ text }) => text).join('\n')).toEqual([count, count, count]);
  };

  standby.link.drop();
  await expectMessages(1);
  const [alert, ...others] = await alerts('open');
  expect([alert, others]).toMatchObject([{ kind: 'breached' }, []]);
  expect(slack.messages[0].text).toMatch(/^Critical: .*orders in lab-\w+ is over its target$/);
  expect(smtp.mails[0]).toMatchObject({ from, to });
  const mail = smtp.mails[0].raw.replaceAll('=\r\n', '');
  for (const said of [JSON.stringify(slack.messages[0].blocks), mail]) {
    expect(said).toMatch(new RegExp(`RPO [\\d.]+ s against ${TARGET_SECONDS} s`));
    for (const part of ['orders', 'standby', 'Since', 'Fix:', `/alerts/${alert.id}`])
      expect(said).toContain(part);
  }

  standby.link.heal();
  await expectMessages(2);
  expect(slack.messages[1].text).toMatch(/^Resolved: .*orders/);
  expect(smtp.mails[1].raw).toMatch(/^Subject: .*Resolved.*orders/m);
  expect([await alerts('open'), await alerts('past')]).toMatchObject([
    [],
    [{ id: alert.id, state: 'resolved' }],
  ]);
});
