import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ExceptionsScreen } from '@/components/reports/exceptions/exceptions-screen';

export const metadata: Metadata = { title: 'Exceptions' };

export default function ExceptionsPage(): ReactNode {
  return <ExceptionsScreen />;
}
