import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { z } from 'zod';

export interface ReceivedRequest {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  at: number;
}

/** `'hang'` never answers. */
export type Answer = 'hang' | { status?: number; headers?: Record<string, string>; body?: string };

interface Listener {
  url: string;
  /** Every request, whatever the answer was. */
  requests: ReceivedRequest[];
  stop(): Promise<void>;
}

/** An HTTP server on loopback. `answer` gets each request and how many came before it. The default is 200. */
export async function startReceiver(
  answer: (request: ReceivedRequest, index: number) => Answer | Promise<Answer> = () => ({}),
): Promise<Listener> {
  const requests: ReceivedRequest[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const { method = '', url: path = '', headers } = request;
    const received = { method, path, headers, body, at: Date.now() };
    const reply = await answer(received, requests.push(received) - 1);
    if (reply !== 'hang') response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook/secret-path`,
    requests,
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

const textObject = (most: number, type = ['plain_text', 'mrkdwn']) =>
  z.strictObject({
    type: z.enum(type),
    text: z.string().min(1).max(most),
    emoji: z.boolean().optional(),
    verbatim: z.boolean().optional(),
  });
const block_id = z.string().max(255).optional();

/** The limits in Slack's Block Kit reference. */
export const slackMessageSchema = z.looseObject({
  text: z.string().min(1).max(4000),
  blocks: z
    .array(
      z.discriminatedUnion('type', [
        z.strictObject({ type: z.literal('header'), block_id, text: textObject(150, ['plain_text']) }),
        z.strictObject({
          type: z.literal('section'),
          block_id,
          text: textObject(3000),
          fields: z.array(textObject(2000)).max(10).optional(),
        }),
        z.strictObject({
          type: z.literal('context'),
          block_id,
          elements: z.array(textObject(3000)).min(1).max(10),
        }),
      ]),
    )
    .max(50),
});
export type SlackMessage = z.output<typeof slackMessageSchema>;

/** Stands in for an incoming webhook: it takes one message a second, within Slack's limits. */
export async function startSlack(
  clock: () => number = Date.now,
): Promise<Listener & { messages: SlackMessage[] }> {
  const messages: SlackMessage[] = [];
  let acceptedAt = -Infinity;
  const listener = await startReceiver(({ body }) => {
    if (clock() - acceptedAt < 1000)
      return { status: 429, headers: { 'Retry-After': '1' }, body: 'rate_limited' };
    try {
      const { data } = slackMessageSchema.safeParse(JSON.parse(body));
      if (!data) return { status: 400, body: 'invalid_blocks' };
      messages.push(data);
    } catch {
      return { status: 400, body: 'invalid_payload' };
    }
    acceptedAt = clock();
    return { body: 'ok' };
  });
  return { ...listener, messages };
}

export interface ReceivedMail {
  from: string;
  to: string[];
  /** Headers and body, as sent. */
  raw: string;
  secure: boolean;
  user: string | undefined;
}

/** A real SMTP server on loopback. Unless `options` say otherwise, it has no TLS and asks for no password. */
export async function startSmtp(
  options: SMTPServerOptions = {},
): Promise<{ port: number; mails: ReceivedMail[]; stop(): Promise<void> }> {
  const mails: ReceivedMail[] = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 50,
    onData(stream, { envelope: { mailFrom, rcptTo }, secure, user }, done) {
      text(stream).then((raw) => {
        const to = rcptTo.map(({ address }) => address);
        mails.push({ from: mailFrom ? mailFrom.address : '', to, raw, secure, user });
        done();
      }, done);
    },
    ...options,
  });
  // A client that hangs up is no fault of the server's.
  server.on('error', () => undefined);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    port: (server.server.address() as AddressInfo).port,
    mails,
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
