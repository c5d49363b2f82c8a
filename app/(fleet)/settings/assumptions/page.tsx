import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AssumptionsScreen } from '@/components/assumptions/assumptions-screen';

export const metadata: Metadata = { title: 'Assumptions' };

export default function AssumptionsPage(): ReactNode {
  return <AssumptionsScreen />;
}
