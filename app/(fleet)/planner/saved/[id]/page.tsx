import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SavedPlanScreen } from '@/components/planner/saved/saved-plan-screen';

export const metadata: Metadata = { title: 'Saved plan' };

export default async function SavedPlanPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <SavedPlanScreen id={(await params).id} />;
}
