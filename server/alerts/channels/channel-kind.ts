import type { z } from 'zod';
import type { AffectedWorkload, AlertMessage } from '../message';
import type { Outcome } from '../outbound';

export interface ChannelKind<Config> {
  config: z.ZodType<Config>;
  /** The least time between two messages that the service asks for. */
  gapMs: number;
  /** Machines need to close an alert that was superseded. People would take that for good news. */
  audience: 'people' | 'machines';
  /** The host that it connects to, and the field that names it. */
  hostOf(config: Config): { host: string; field: string };
  /** `id` is the same on every try. */
  send(config: Config, message: AlertMessage, id: string): Promise<Outcome>;
}

export const hostOfUrl = ({ url }: { url: string }): { host: string; field: string } => ({
  host: new URL(url).hostname,
  field: 'url',
});

/** At most `most` UTF-16 units, and never half a character. */
export function cut(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function labelOf({ event, severity }: AlertMessage): string {
  const level = severity === 'critical' ? 'Critical' : 'Warning';
  return {
    firing: level,
    update: `${level}, spreading`,
    reminder: `${level}, still open`,
    resolved: 'Resolved',
    superseded: 'Superseded',
    test: 'Test',
    digest: 'Weekly digest',
    report: 'Report issued',
  }[event];
}

export const headlineOf = (message: AlertMessage): string => `${labelOf(message)}: ${message.title}`;

export const pathOf = ({ cluster, namespace, name }: AffectedWorkload): string =>
  [cluster, namespace, name].filter(Boolean).join('/');

export const stateOf = ({ scenario, figure }: AffectedWorkload): string =>
  [scenario, figure].filter(Boolean).join(': ');

export const utc = (at: number): string => `${new Date(at).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
