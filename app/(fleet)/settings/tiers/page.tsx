import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { TiersScreen } from '@/components/tiers/tiers-screen';

export const metadata: Metadata = { title: 'Tiers' };

export default function TiersPage(): ReactNode {
  return <TiersScreen />;
}
