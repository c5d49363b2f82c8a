import type { ReactNode } from 'react';
import { EntryPanel } from '@/components/accounts/entry-panel';

export default function NoSharedPlan(): ReactNode {
  return (
    <EntryPanel title="This link leads to no plan" description="It may be cut short, or have been revoked.">
      <p>Ask whoever sent it for a new one.</p>
    </EntryPanel>
  );
}
