import type { ReactNode } from 'react';
import { AlertsTabs } from '@/components/shell/navigation';

export default function AlertsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <AlertsTabs />
      {children}
    </>
  );
}
