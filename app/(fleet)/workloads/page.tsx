import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WorkloadsScreen } from '@/components/workloads/workloads-screen';

export const metadata: Metadata = { title: 'Workloads' };

export default function WorkloadsPage(): ReactNode {
  return <WorkloadsScreen />;
}
