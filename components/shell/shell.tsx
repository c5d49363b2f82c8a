'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { ApiProvider } from '@/components/api/api-provider';
import { StaleGuard } from '@/components/api/stale-guard';
import { AccountMenu } from './account-menu';
import { Logo } from './logo';
import { Navigation } from './navigation';
import { OrganisationMenu } from './organisation-menu';
import { SampleBanner } from './sample-banner';
import { SessionContext, useSameOrganisationInEveryTab, type Session } from './session';

export function Shell({ session, children }: { session: Session; children: ReactNode }): ReactNode {
  useSameOrganisationInEveryTab(session.organisation.id);
  return (
    <SessionContext value={session}>
      <ApiProvider>
        <a
          href="#content"
          className="fixed top-2 left-2 z-50 rounded-md border bg-surface px-3 py-1.5 not-focus:-translate-y-16"
        >
          Skip to content
        </a>
        <div className="min-h-dvh lg:grid lg:grid-cols-[12.5rem_minmax(0,1fr)]">
          <div className="bg-surface max-lg:border-b lg:border-r">
            <header className="flex flex-wrap items-center gap-2 px-3 py-2 lg:sticky lg:top-0 lg:h-dvh lg:flex-col lg:flex-nowrap lg:items-stretch lg:gap-3 lg:py-3">
              <Link href="/" className="rounded px-1.5 py-1">
                <Logo />
              </Link>
              <OrganisationMenu />
              <Navigation />
              <AccountMenu />
            </header>
          </div>
          <div>
            <StaleGuard>
              <SampleBanner />
              <main id="content" className="mx-auto max-w-[110rem] space-y-4 p-4 lg:px-6 lg:py-5">
                {children}
              </main>
            </StaleGuard>
          </div>
        </div>
      </ApiProvider>
    </SessionContext>
  );
}
