import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { PlannerScreen } from '@/components/planner/planner-screen';

export const metadata: Metadata = { title: 'Planner' };

export default function PlannerPage(): ReactNode {
  return <PlannerScreen />;
}
