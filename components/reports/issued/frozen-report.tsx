import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { UNPOLLED } from '@/components/api/unpolled';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import type { ReportDocument } from '@/server/reports/document';
import { DocumentView } from '../document/document-view';

async function fetchReport(path: string): Promise<ReportDocument> {
  const response = await fetch(`${path}/json`).catch(() => null);
  if (response?.status === 200) return (await response.json()) as ReportDocument;
  const problem = (await response?.json().catch(() => null)) as { detail?: string } | null | undefined;
  throw new Error(problem?.detail ?? 'The Highwater server did not answer.');
}

/** The very file whose SHA-256 is on show. It can't change, so it is fetched once. */
export function useFrozenReport(path: string, ready: boolean): UseQueryResult<ReportDocument> {
  return useQuery({
    queryKey: ['frozen report', path],
    queryFn: () => fetchReport(path),
    ...UNPOLLED,
    enabled: ready,
    staleTime: 'static',
    retry: false,
  });
}

/** `children` follow page one. */
export function FrozenReport({
  query: { data, error, refetch },
  children,
}: {
  query: UseQueryResult<ReportDocument>;
  children: ReactNode;
}): ReactNode {
  if (data) return <DocumentView report={data} afterPageOne={children} />;
  if (!error) return <Skeleton className="h-96" />;
  return (
    <>
      <Notice tone="bad" action={<Button onClick={() => void refetch()}>Try again</Button>}>
        <strong className="font-semibold">Could not load this report.</strong> {error.message}
      </Notice>
      {children}
    </>
  );
}
