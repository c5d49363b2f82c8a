import { isIP, Socket } from 'node:net';
import { createTransport } from 'nodemailer';
import { z } from 'zod';
import { emailSchema } from '../../accounts/fields';
import { allowedAddresses } from '../address-rule';
import type { AlertMessage } from '../message';
import { outcomeOfError, SEND_TIMEOUT_MS, type Outcome } from '../outbound';
import { cut, headlineOf, pathOf, stateOf, utc, type ChannelKind } from './channel-kind';

const config = z.object({
  host: z
    .string()
    .trim()
    .regex(/^[\w.:-]{1,253}$/, 'Enter a host name, such as smtp.example.com.'),
  port: z.coerce.number().int().min(1).max(65_535).default(587),
  security: z.enum(['starttls', 'tls', 'none']).default('starttls'),
  user: z.string().max(320).optional(),
  password: z.string().max(1000).optional(),
  from: emailSchema,
  to: z.array(emailSchema).min(1).max(50),
});

function bodyOf({ cause, fix, since, link, count, workloads }: AlertMessage): string {
  const lines = workloads.map(
    (workload) => `- ${pathOf(workload)}${stateOf(workload) ? ` (${stateOf(workload)})` : ''}`,
  );
  if (count > lines.length) lines.push(`and ${count - lines.length} more`);
  return `${[cause, lines.join('\n'), fix && `Fix: ${fix}`, `Since ${utc(since)}`, link].filter(Boolean).join('\n\n')}\n`;
}

async function deliver(
  { host, port, security, user, password, from, to }: z.output<typeof config>,
  message: AlertMessage,
  id: string,
  socket: Socket,
): Promise<Outcome> {
  const addresses = await allowedAddresses(host);
  const transport = createTransport({
    host: (addresses.find(({ family }) => family === 4) ?? addresses[0])?.address,
    port,
    socket,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    tls: isIP(host) ? undefined : { servername: host },
    auth: user ? { user, pass: password ?? '' } : undefined,
  });
  const address = (each: string): { name: string; address: string } => ({ name: '', address: each });
  await transport.sendMail({
    from: { name: 'Highwater', address: from },
    to: to.map(address),
    subject: cut(headlineOf(message), 200),
    text: bodyOf(message),
    messageId: `<${id}@highwater>`,
    // Mail programs gather an alert's messages into one thread.
    references: message.alertId ? `<${message.alertId}@highwater>` : undefined,
  });
  return { result: 'sent' };
}

export const email: ChannelKind<z.output<typeof config>> = {
  config,
  gapMs: 200,
  audience: 'people',
  hostOf: ({ host }) => ({ host, field: 'host' }),
  async send(settings, message, id) {
    const [socket, signal] = [new Socket(), AbortSignal.timeout(SEND_TIMEOUT_MS)];
    const timeout = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason)),
    );
    try {
      return await Promise.race([deliver(settings, message, id, socket), timeout]);
    } catch (error) {
      const { responseCode } = error as { responseCode?: number };
      if (!responseCode) return outcomeOfError(error);
      return {
        result: responseCode >= 500 ? 'failed' : 'retry',
        error: `The mail server answered ${responseCode}.`,
      };
    } finally {
      socket.destroy();
    }
  },
};
