import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AlertSettingsScreen } from '@/components/alerts/settings/settings-screen';

export const metadata: Metadata = { title: 'Alert settings' };

export default function AlertSettingsPage(): ReactNode {
  return <AlertSettingsScreen />;
}
