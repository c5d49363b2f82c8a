import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { AlertScreen } from '@/components/alerts/alert/alert-screen';

export const metadata: Metadata = { title: 'Alert' };

export default async function AlertPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <AlertScreen id={(await params).id} />;
}
