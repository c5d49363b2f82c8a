import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { WorkloadScreen } from '@/components/workload/workload-screen';

export const metadata: Metadata = { title: 'Workload' };

export default async function WorkloadPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <WorkloadScreen id={(await params).id} />;
}
