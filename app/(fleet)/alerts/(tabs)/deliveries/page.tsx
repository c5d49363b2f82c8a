import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DeliveriesScreen } from '@/components/alerts/deliveries/deliveries-screen';

export const metadata: Metadata = { title: 'Delivery log' };

export default function DeliveriesPage(): ReactNode {
  return <DeliveriesScreen />;
}
