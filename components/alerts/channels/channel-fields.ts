import type { ChannelKindName } from '@/server/alerts/channels';

export interface ChannelField {
  name: string;
  label: string;
  hint?: string;
  placeholder?: string;
  optional?: boolean;
  half?: boolean;
  type?: 'password';
  choices?: Record<string, string>;
  /** From what was typed to what is sent. The default trims it. */
  read?: (text: string) => unknown;
}

export const KIND_NAMES = ['slack', 'webhook', 'pagerduty', 'email'] as const satisfies ChannelKindName[];

export const KINDS: Record<ChannelKindName, { label: string; fields: ChannelField[] }> = {
  slack: {
    label: 'Slack',
    fields: [
      {
        name: 'url',
        label: 'Webhook URL',
        placeholder: 'https://hooks.slack.com/services/…',
        hint: 'In your Slack app, turn on Incoming Webhooks and add one to a channel.',
      },
    ],
  },
  webhook: {
    label: 'Webhook',
    fields: [
      {
        name: 'url',
        label: 'Webhook URL',
        placeholder: 'https://',
        hint: 'It gets JSON, signed as Standard Webhooks says. The secret is shown once, on saving.',
      },
    ],
  },
  pagerduty: {
    label: 'PagerDuty',
    fields: [
      { name: 'routingKey', label: 'Integration key', hint: 'From a service’s Events API v2 integration.' },
      {
        name: 'url',
        label: 'Events URL',
        optional: true,
        placeholder: 'https://events.pagerduty.com/v2/enqueue',
        hint: 'Change it for an account in the EU region.',
      },
    ],
  },
  email: {
    label: 'Email',
    fields: [
      {
        name: 'to',
        label: 'To',
        hint: 'One or more addresses, with commas between.',
        read: (text) => text.split(/[\s,;]+/).filter(Boolean),
      },
      { name: 'from', label: 'From', half: true },
      { name: 'host', label: 'SMTP server', half: true, placeholder: 'smtp.example.com' },
      {
        name: 'security',
        label: 'Encryption',
        half: true,
        choices: { starttls: 'STARTTLS', tls: 'TLS', none: 'None' },
      },
      { name: 'port', label: 'Port', half: true, optional: true, placeholder: '587, or 465 with TLS' },
      { name: 'user', label: 'User', half: true, optional: true },
      {
        name: 'password',
        label: 'Password',
        half: true,
        optional: true,
        type: 'password',
        read: (text) => text,
      },
    ],
  },
};

/** A blank is left out, so that the server's default applies. */
export function readConfig(
  kind: ChannelKindName,
  typed: Record<string, string | undefined>,
): Record<string, unknown> {
  const given = KINDS[kind].fields.flatMap(({ name, read }) => {
    const text = typed[name] ?? '';
    return text.trim() === '' ? [] : [[name, read ? read(text) : text.trim()]];
  });
  return { ...(typed.security === 'tls' && { port: 465 }), ...Object.fromEntries(given) };
}

export function defaultName(kind: ChannelKindName, taken: string[]): string {
  const { label } = KINDS[kind];
  let name = label;
  for (let number = 2; taken.includes(name); number++) name = `${label} ${number}`;
  return name;
}
