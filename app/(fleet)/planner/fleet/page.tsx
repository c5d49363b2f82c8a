import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FleetScreen } from '@/components/planner/fleet/fleet-screen';

export const metadata: Metadata = { title: 'Fixes for the fleet' };

export default function FleetPage(): ReactNode {
  return <FleetScreen />;
}
