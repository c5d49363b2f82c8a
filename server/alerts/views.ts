import type { Instant } from '../model/vocabulary';
import type { ChannelKindName } from './channels';
import type { AlertMessage } from './message';
import type { Repeats, RouteMatch, SilenceMatch } from './matching';

export interface AlertView extends Omit<AlertMessage, 'event' | 'alertId' | 'at'> {
  id: string;
  /** `pending` is still inside the hold-down. */
  state: 'pending' | 'firing' | 'resolved' | 'superseded';
  resolvedAt: Instant | null;
  acknowledged: { by: string; at: Instant } | null;
  /** Set while a silence covers every workload in it. */
  silenced: { reason: string; until: Instant } | null;
  /** Did anyone hear? */
  deliveries: { sent: number; pending: number; failed: number };
}

export interface AlertPage {
  at: Instant;
  items: AlertView[];
  nextCursor: string | null;
}

export interface AlertRouteView {
  channelId: string;
  match: RouteMatch;
}

export interface SilenceView {
  id: string;
  match: SilenceMatch;
  /** What it covers, in words. */
  covers: string;
  reason: string;
  author: string;
  startsAt: Instant;
  endsAt: Instant;
  repeats: Repeats | null;
  active: boolean;
}

export interface ChannelView {
  id: string;
  kind: ChannelKindName;
  name: string;
  /** The host that it sends to. */
  hint: string;
  weeklyDigest: boolean;
  /** A final error, until a delivery succeeds. */
  broken: string | null;
  /** The error of a delivery that is still being tried. */
  retrying: string | null;
  lastSentAt: Instant | null;
}

export interface DeliveryView {
  id: string;
  channelId: string;
  channel: string;
  alertId: string | null;
  event: AlertMessage['event'];
  title: string;
  state: 'pending' | 'sent' | 'failed';
  attempts: number;
  createdAt: Instant;
  nextAttemptAt: Instant;
  endedAt: Instant | null;
  error: string | null;
}

export interface HeartbeatView {
  hint: string;
  calledAt: Instant | null;
  error: string | null;
}
