import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { BenchmarksScreen } from '@/components/benchmarks/benchmarks-screen';

export const metadata: Metadata = { title: 'Benchmarks' };

export default function BenchmarksPage(): ReactNode {
  return <BenchmarksScreen />;
}
