import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SchedulesScreen } from '@/components/reports/schedules/schedules-screen';

export const metadata: Metadata = { title: 'Report schedules' };

export default function SchedulesPage(): ReactNode {
  return <SchedulesScreen />;
}
