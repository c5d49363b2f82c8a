import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { z } from 'zod';
import { webUrlSchema } from '../address-rule';
import { callUrl } from '../outbound';
import { hostOfUrl, type ChannelKind } from './channel-kind';

const secretSchema = z
  .string()
  .trim()
  .regex(
    /^whsec_(?:[A-Za-z0-9+/]{4}){8,21}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/,
    'A secret is whsec_ and then 24 to 64 bytes in base64.',
  );

/** Signed as Standard Webhooks says. */
export const webhook: ChannelKind<{ url: string; secret: string }> = {
  config: z.object({
    url: webUrlSchema,
    secret: secretSchema.default(() => `whsec_${randomBytes(32).toString('base64')}`),
  }),
  gapMs: 0,
  audience: 'machines',
  hostOf: hostOfUrl,
  send({ url, secret }, { event, at, since, ...data }, id) {
    const body = JSON.stringify({
      type: `alert.${event}`,
      timestamp: new Date(at),
      data: { ...data, since: new Date(since) },
    });
    const now = new Date();
    return callUrl(url, body, {
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(secret).sign(id, now, body),
    });
  },
};
