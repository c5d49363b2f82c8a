import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { CompareScreen } from '@/components/benchmarks/compare/compare-screen';

export const metadata: Metadata = { title: 'Compare runs' };

export default function ComparePage(): ReactNode {
  return <CompareScreen />;
}
