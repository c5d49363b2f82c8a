import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SavedPlansScreen } from '@/components/planner/saved/saved-plans-screen';

export const metadata: Metadata = { title: 'Saved plans' };

export default function SavedPlansPage(): ReactNode {
  return <SavedPlansScreen />;
}
