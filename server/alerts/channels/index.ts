import type { ChannelKind } from './channel-kind';
import { email } from './email';
import { pagerduty } from './pagerduty';
import { slack } from './slack';
import { webhook } from './webhook';

export const CHANNEL_KINDS = { slack, webhook, pagerduty, email };
export type ChannelKindName = keyof typeof CHANNEL_KINDS;

/** For a config that this kind's own schema has checked. */
export const kindNamed = (name: ChannelKindName): ChannelKind<unknown> => CHANNEL_KINDS[name];
