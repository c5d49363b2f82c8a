'use client';

import type { ReactNode } from 'react';
import { EntryPanel } from '@/components/accounts/entry-panel';
import { Button } from '@/components/ui/button';

export default function PageFailure(): ReactNode {
  return (
    <EntryPanel
      title="This page could not be shown"
      description="The server or its database may be down. If this keeps happening, look in the server’s log."
    >
      <Button variant="primary" className="w-full" onClick={() => location.reload()}>
        Try again
      </Button>
    </EntryPanel>
  );
}
