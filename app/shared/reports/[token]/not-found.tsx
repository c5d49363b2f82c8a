import type { ReactNode } from 'react';
import { EntryPanel } from '@/components/accounts/entry-panel';

export default function NoSharedReport(): ReactNode {
  return (
    <EntryPanel
      title="This link leads to no report"
      description="It may have expired, been revoked or been cut short."
    >
      <p>Ask whoever sent it for a new one.</p>
    </EntryPanel>
  );
}
