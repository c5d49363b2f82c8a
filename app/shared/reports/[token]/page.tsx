import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { SharedReportScreen } from '@/components/reports/issued/shared-report-screen';
import { Logo } from '@/components/shell/logo';
import { sharedReport } from '@/server/reports/links';

export const metadata: Metadata = { title: 'Shared report', robots: { index: false } };
export const dynamic = 'force-dynamic';

function sharedNow(token: string): ReturnType<typeof sharedReport> {
  return sharedReport(token, Date.now());
}

export default async function SharedReportPage({
  params,
}: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  const { token } = await params;
  const shared = (await sharedNow(token)) ?? notFound();
  return (
    <main className="page-width space-y-4 py-4 lg:py-6">
      <Logo />
      <SharedReportScreen path={`/shared/reports/${token}`} shared={shared} />
    </main>
  );
}
