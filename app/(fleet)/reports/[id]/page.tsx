import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ReportScreen } from '@/components/reports/issued/report-screen';

export const metadata: Metadata = { title: 'Report' };

export default async function ReportPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <ReportScreen id={(await params).id} />;
}
