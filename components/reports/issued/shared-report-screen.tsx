'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import type { SharedReport } from '@/server/reports/views';
import { formatMoment } from '@/server/reports/wording';
import { DownloadsCard } from './downloads-card';
import { FrozenReport, useFrozenReport } from './frozen-report';
import { SignOffsCard } from './sign-offs-card';

interface SharedProps {
  path: string;
  shared: SharedReport;
}

/** Has a query client of its own, as the app's would send a visitor off to sign in. */
export function SharedReportScreen(props: SharedProps): ReactNode {
  const [client] = useState(() => new QueryClient());
  return (
    <QueryClientProvider client={client}>
      <Shared {...props} />
    </QueryClientProvider>
  );
}

function Shared({ path, shared }: SharedProps): ReactNode {
  const frozen = useFrozenReport(path, true);
  const timeZone = frozen.data?.timeZone ?? 'UTC';
  const dates = frozen.data
    ? `, issued by ${frozen.data.issuedBy} on ${formatMoment(shared.issuedAt, timeZone, 'second')}. This read-only link expires on ${formatMoment(shared.expiresAt, timeZone, 'second')}.`
    : '';
  return (
    <>
      <PageHeader
        title={`Recovery report: ${shared.periodLabel}`}
        description={`${shared.scopeLabel} · Revision ${shared.revision}${dates}`}
      />
      {shared.superseded && (
        <Notice tone="warn">A later revision supersedes this one. Ask whoever sent the link for it.</Notice>
      )}
      <FrozenReport query={frozen}>
        <div className="grid gap-4 lg:grid-cols-[2fr_1fr]">
          <DownloadsCard path={path} files={shared.files} />
          <SignOffsCard signOffs={shared.signOffs} timeZone={timeZone} />
        </div>
      </FrozenReport>
    </>
  );
}
