import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AlertsScreen } from '@/components/alerts/alerts-screen';

export const metadata: Metadata = { title: 'Alerts' };

export default function AlertsPage(): ReactNode {
  return <AlertsScreen />;
}
