import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { NewReportScreen } from '@/components/reports/new/new-report-screen';

export const metadata: Metadata = { title: 'New report' };

export default function NewReportPage(): ReactNode {
  return <NewReportScreen />;
}
