import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { exampleMessage } from '../channel-store';
import type { AlertMessage } from '../message';
import { retryAfterMs } from '../outbound';
import { slackMessageSchema, startReceiver, startSlack } from '../receivers.test-support';
import { pagerduty } from './pagerduty';
import { slack, slackPayload } from './slack';
import { webhook } from './webhook';

const NOW = Date.parse('2026-03-02T10:00:00Z');
const message = (more: Partial<AlertMessage> = {}): AlertMessage => ({
  ...exampleMessage(NOW),
  event: 'firing',
  alertId: 'alert-1',
  ...more,
});
const named = (name: string, count = 1) =>
  message({
    ...{ title: name, cause: name, fix: name, count },
    workloads: Array(count).fill({
      id: 'w',
      cluster: name,
      namespace: name,
      name,
      scenario: 'corruption',
      figure: name,
      link: '',
    }),
  });
async function running<Server extends { stop(): Promise<void> }>(starting: Promise<Server>) {
  const server = await starting;
  onTestFinished(server.stop);
  return server;
}

beforeEach(() => void vi.stubEnv('HIGHWATER_ALLOW_PRIVATE_WEBHOOKS', '1'));

describe('Slack', () => {
  const textsOf = (payload: unknown) =>
    slackMessageSchema
      .parse(payload)
      .blocks.flatMap((block) => (block.type === 'context' ? block.elements : [block.text]));

  test('a message gives workload, scenario, figure, start, cause, fix and link', async () => {
    const { url, messages } = await running(startSlack());
    expect(await slack.send({ url }, message(), 'id')).toEqual({ result: 'sent' });
    expect(messages[0].text).toBe('Critical: example/orders in example is over its target');
    const shown = textsOf(messages[0])
      .map(({ text }) => text)
      .join('\n');
    for (const part of [
      'example/orders (zone: RPO 22 min against 15 min)',
      '09:53:00 UTC',
      'hourly-0900',
      '*Fix:*',
      '/alerts|Open',
    ])
      expect(shown).toContain(part);
  });

  test.each([
    ['<!channel>', '&lt;!channel&gt;'],
    ['<http://x|y>', '&lt;http://x|y&gt;'],
    ['&lt;@U1&gt;', '&amp;lt;@U1&amp;gt;'],
  ])('a workload named %s arrives as plain text', async (name, plain) => {
    const { url, messages } = await running(startSlack());
    await slack.send({ url }, named(name), 'id');
    expect(messages[0]).toMatchObject({ text: `Critical: ${plain}`, parse: 'none' });
    expect(JSON.stringify(messages)).not.toContain(name);
    for (const part of textsOf(messages[0]).slice(0, -1))
      expect(part).toMatchObject({ text: expect.stringContaining(plain), verbatim: true });
  });

  test('any names and any number of workloads fit, with no entity or character cut in half', () => {
    const name = fc
      .tuple(
        fc.string({ unit: fc.constantFrom('&', '<', '>', 'a', '😀', '\n', '…'), maxLength: 7 }),
        fc.constantFrom(1, 30, 100, 4000),
      )
      .map(([piece, times]) => piece.repeat(times));
    fc.assert(
      fc.property(name, fc.constantFrom(0, 1, 5, 6, 500), (text, count) => {
        const texts = textsOf(slackPayload(named(text, count), 'id'))
          .slice(0, -1)
          .map((each) => each.text);
        for (const each of texts) expect(each).not.toMatch(/[<>\p{Surrogate}]|&(?!amp;|lt;|gt;)/u);
        if (count > 5) expect(texts[1]).toMatch(new RegExp(`and ${count - 5} more$`));
      }),
      { seed: 5, numRuns: 150 },
    );
  });
});

test('a webhook is signed over its exact bytes, with the decoded secret', async () => {
  const { url, requests } = await running(startReceiver());
  const config = webhook.config.parse({ url });
  const before = Math.floor(Date.now() / 1000);
  await webhook.send(config, named('naïve "😀"'), 'id-1');
  const [{ headers, body }] = requests;
  const key = Buffer.from(config.secret.replace('whsec_', ''), 'base64');
  const digest = createHmac('sha256', key)
    .update(`id-1.${headers['webhook-timestamp']}.${body}`)
    .digest('base64');
  expect(key).toHaveLength(32);
  expect(headers).toMatchObject({
    'webhook-id': 'id-1',
    'webhook-signature': `v1,${digest}`,
    'content-type': 'application/json',
  });
  expect(Number(headers['webhook-timestamp'])).toBeGreaterThanOrEqual(before);
  expect(JSON.parse(body)).toMatchObject({
    type: 'alert.firing',
    timestamp: '2026-03-02T10:00:00.000Z',
    data: { alertId: 'alert-1', title: 'naïve "😀"', since: '2026-03-02T09:53:00.000Z' },
  });
});

test('PagerDuty gets triggers and their end under one key', async () => {
  const { url, requests } = await running(startReceiver(() => ({ status: 202 })));
  const config = { url, routingKey: 'k'.repeat(32) };
  for (const each of [
    message(),
    named('n'.repeat(5000)),
    message({ event: 'resolved' }),
    message({ event: 'superseded' }),
  ])
    expect(await pagerduty.send(config, each, 'id')).toEqual({ result: 'sent' });
  const [first, long, ...ends] = requests.map(({ body }) => JSON.parse(body));
  const about = { routing_key: config.routingKey, dedup_key: 'alert-1' };
  expect(first).toMatchObject({
    ...about,
    event_action: 'trigger',
    payload: { source: 'example', severity: 'critical', timestamp: '2026-03-02T09:53:00.000Z' },
  });
  expect(long.payload.summary).toHaveLength(1024);
  expect(ends).toEqual(Array(2).fill({ ...about, event_action: 'resolve' }));
});

test.each([
  ['30', 30_000],
  ['Mon, 02 Mar 2026 10:02:00 GMT', 120_000],
  ['Mon, 02 Mar 2026 09:00:00 GMT', 0],
  ['99999999', 3600_000],
  ['soon', undefined],
  [undefined, undefined],
])('Retry-After: %s is %s ms', (header, wait) => expect(retryAfterMs(header, NOW)).toBe(wait));
