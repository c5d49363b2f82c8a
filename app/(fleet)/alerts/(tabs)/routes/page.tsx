import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { RoutesScreen } from '@/components/alerts/routes/routes-screen';

export const metadata: Metadata = { title: 'Routes' };

export default function RoutesPage(): ReactNode {
  return <RoutesScreen />;
}
