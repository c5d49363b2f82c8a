import type { ReactNode } from 'react';
import { PlannerTabs } from '@/components/shell/navigation';

export default function PlannerLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <PlannerTabs />
      {children}
    </>
  );
}
