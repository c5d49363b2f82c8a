import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SilencesScreen } from '@/components/alerts/silences/silences-screen';

export const metadata: Metadata = { title: 'Silences' };

export default function SilencesPage(): ReactNode {
  return <SilencesScreen />;
}
