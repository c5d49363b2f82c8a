import type { ReactNode } from 'react';
import { EntryPanel } from '@/components/accounts/entry-panel';
import { ButtonLink } from '@/components/ui/button';

export default function NotFound(): ReactNode {
  return (
    <EntryPanel title="No such page" description="The address may be mistyped or out of date.">
      <ButtonLink href="/" variant="primary" className="w-full">
        Go to the overview
      </ButtonLink>
    </EntryPanel>
  );
}
