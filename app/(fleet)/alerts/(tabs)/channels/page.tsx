import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ChannelsScreen } from '@/components/alerts/channels/channels-screen';

export const metadata: Metadata = { title: 'Channels' };

export default function ChannelsPage(): ReactNode {
  return <ChannelsScreen />;
}
