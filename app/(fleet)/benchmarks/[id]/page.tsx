import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { RunScreen } from '@/components/benchmarks/run/run-screen';

export const metadata: Metadata = { title: 'Benchmark run' };

export default async function RunPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <RunScreen id={(await params).id} />;
}
