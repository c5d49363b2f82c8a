'use client';

import { useQuery } from '@tanstack/react-query';
import { CircleX, FileCheck, Signature } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { formatCount, formatMoment } from '@/server/reports/wording';
import type { ReportRow } from '@/server/reports/views';
import { ColumnTable, type Column } from '../column-table';
import { Noted, OutcomeBadge } from '../marks';
import { WithChoices } from '../with-choices';
import { Progress } from './progress';

function verdict({ state, progress, summary }: ReportRow): ReactNode {
  if (state === 'working') return <Progress share={progress} />;
  if (state === 'failed' || !summary) {
    return (
      <Badge tone="bad" icon={CircleX}>
        Could not be made
      </Badge>
    );
  }
  return (
    <Noted note={summary.headline}>
      <OutcomeBadge outcome={summary.verdict} />
    </Noted>
  );
}

function columns(timeZone: string): Column<ReportRow>[] {
  return [
    {
      title: 'Report',
      holds: 'name',
      cell: ({ id, periodLabel, scopeLabel }) => (
        <Noted note={scopeLabel}>
          <Link href={`/reports/${id}`} className="link font-medium">
            {periodLabel}
          </Link>
        </Noted>
      ),
    },
    { title: 'Verdict', holds: 'prose', cell: verdict },
    {
      title: 'Revision',
      cell: (row) => <Noted note={row.supersededBy && 'superseded'}>{row.revision}</Noted>,
    },
    {
      title: 'Review',
      cell: ({ signOffCount }) =>
        signOffCount > 0 ? (
          <span className="flex items-center gap-1.5">
            <Signature className="size-3.5" />
            {formatCount(signOffCount, 'sign-off')}
          </span>
        ) : (
          <span className="text-muted">Not signed off</span>
        ),
    },
    {
      title: 'Issued',
      cell: (row) => <Noted note={row.author}>{formatMoment(row.issuedAt, timeZone, 'second')}</Noted>,
    },
  ];
}

export function ReportsScreen(): ReactNode {
  const query = useQuery(useTRPC().reports.list.queryOptions());
  const start = (
    <ButtonLink href="/reports/new" variant="primary">
      New report
    </ButtonLink>
  );
  return (
    <>
      <PageHeader
        title="Issued reports"
        description="Whether recovery targets were kept, with the proof. Each is frozen as it was issued."
        actions={query.data?.length !== 0 && start}
      />
      <WithChoices>
        {({ timeZone }) => (
          <Loaded query={query} what="the reports">
            {(reports) => (
              <div className="rounded-lg border bg-surface">
                {reports.length > 0 ? (
                  <ColumnTable label="Issued reports" rows={reports} columns={columns(timeZone)} />
                ) : (
                  <EmptyState icon={FileCheck} title="No reports yet" action={start}>
                    Pick a period and a scope, read the preview, and issue it as a PDF, CSV and JSON that an
                    auditor can check.
                  </EmptyState>
                )}
              </div>
            )}
          </Loaded>
        )}
      </WithChoices>
    </>
  );
}
