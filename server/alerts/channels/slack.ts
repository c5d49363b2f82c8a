import { z } from 'zod';
import { webUrlSchema } from '../address-rule';
import type { AlertMessage } from '../message';
import { callUrl } from '../outbound';
import { cut, hostOfUrl, labelOf, pathOf, stateOf, utc, type ChannelKind } from './channel-kind';

const SECTION_CHARACTERS = 3000;
const SHOWN_WORKLOADS = 5;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Disarms mentions and links, and then fits in `most` characters without cutting an entity. */
function escaped(text: string, most: number): string {
  const whole = text.replace(/\s+/g, ' ').replace(/[&<>]/g, (character) => ENTITIES[character] ?? '');
  return cut(whole, most).replace(/&[a-z]*…$/, '…');
}

/** `verbatim` keeps Slack from making links and mentions of bare text. */
const markup = (text: string): object => ({ type: 'mrkdwn', text, verbatim: true });
const section = (text: string): object => ({ type: 'section', text: markup(text) });

const ICONS = {
  critical: ':red_circle:',
  warning: ':large_orange_circle:',
  over: ':large_green_circle:',
  news: ':information_source:',
};

export function slackPayload(message: AlertMessage, id: string): object {
  const { event, severity, title, cause, fix, since, link, count, workloads } = message;
  const icon =
    ICONS[event === 'resolved' ? 'over' : ['test', 'digest', 'report'].includes(event) ? 'news' : severity];
  const shown = workloads.slice(0, SHOWN_WORKLOADS);
  const lines = shown.map(
    (workload) =>
      `• ${escaped(pathOf(workload), 400)}${stateOf(workload) ? ` (${escaped(stateOf(workload), 120)})` : ''}`,
  );
  if (count > shown.length) lines.push(`and ${count - shown.length} more`);
  const started = `<!date^${Math.floor(since / 1000)}^{date_short_pretty} {time_secs}|${utc(since)}>`;
  return {
    text: `${labelOf(message)}: ${escaped(title, 600)}`,
    mrkdwn: false,
    parse: 'none',
    unfurl_links: false,
    blocks: [
      { ...section(`${icon} *${labelOf(message)}:* ${escaped(title, 600)}`), block_id: id },
      ...(lines.length > 0 ? [section(lines.join('\n'))] : []),
      ...(cause ? [section(escaped(cause, SECTION_CHARACTERS))] : []),
      ...(fix ? [section(`*Fix:* ${escaped(fix, 1000)}`)] : []),
      { type: 'context', elements: [markup(`Since ${started} · <${link}|Open in Highwater>`)] },
    ],
  };
}

export const slack: ChannelKind<{ url: string }> = {
  config: z.object({ url: webUrlSchema }),
  gapMs: 1000,
  audience: 'people',
  hostOf: hostOfUrl,
  send: ({ url }, message, id) =>
    callUrl(url, JSON.stringify(slackPayload(message, id)), { 'webhook-id': id }),
};
