import type { ReactNode } from 'react';
import { SettingsTabs } from '@/components/shell/navigation';

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="mx-auto max-w-5xl space-y-4">
      <SettingsTabs />
      {children}
    </div>
  );
}
