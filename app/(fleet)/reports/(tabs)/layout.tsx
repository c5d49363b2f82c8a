import type { ReactNode } from 'react';
import { ReportsTabs } from '@/components/shell/navigation';

export default function ReportsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <ReportsTabs />
      {children}
    </>
  );
}
