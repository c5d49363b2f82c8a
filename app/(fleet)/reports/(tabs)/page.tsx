import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ReportsScreen } from '@/components/reports/issued/reports-screen';

export const metadata: Metadata = { title: 'Reports' };

export default function ReportsPage(): ReactNode {
  return <ReportsScreen />;
}
