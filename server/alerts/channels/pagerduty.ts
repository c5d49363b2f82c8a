import { z } from 'zod';
import { webUrlSchema } from '../address-rule';
import { callUrl } from '../outbound';
import { cut, headlineOf, hostOfUrl, pathOf, stateOf, type ChannelKind } from './channel-kind';

export const pagerduty: ChannelKind<{ url: string; routingKey: string }> = {
  config: z.object({
    routingKey: z
      .string()
      .trim()
      .regex(/^\w{32}$/, 'An integration key has 32 letters and digits.'),
    url: webUrlSchema.default('https://events.pagerduty.com/v2/enqueue'),
  }),
  gapMs: 500,
  audience: 'machines',
  hostOf: hostOfUrl,
  send({ url, routingKey }, message, id) {
    const { event, alertId, severity, kind, cause, fix, since, link, count, workloads } = message;
    const about = { routing_key: routingKey, dedup_key: alertId ?? id };
    const trigger = {
      event_action: 'trigger',
      client: 'Highwater',
      client_url: link,
      payload: {
        summary: cut(headlineOf(message), 1024),
        source: workloads[0]?.cluster ?? 'Highwater',
        severity: alertId ? severity : 'info',
        timestamp: new Date(since),
        class: kind ?? undefined,
        custom_details: {
          cause,
          fix,
          count,
          workloads: workloads.map((each) => `${pathOf(each)} ${stateOf(each)}`.trim()),
        },
      },
    };
    const over = event === 'resolved' || event === 'superseded';
    return callUrl(url, JSON.stringify({ ...about, ...(over ? { event_action: 'resolve' } : trigger) }), {
      'webhook-id': id,
    });
  },
};
