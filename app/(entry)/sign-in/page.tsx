import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { AccountForm, type AccountField } from '@/components/accounts/account-form';
import { EntryPanel } from '@/components/accounts/entry-panel';
import { needsOwner } from '@/server/accounts/first-owner';
import { signInAction } from '../actions';

export const metadata: Metadata = { title: 'Sign in' };

const FIELDS: AccountField[] = [
  { name: 'email', label: 'Email', type: 'email', autoComplete: 'username' },
  { name: 'password', label: 'Password', type: 'password', autoComplete: 'current-password' },
];

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: string | string[] }>;
}): Promise<ReactNode> {
  const [next] = [(await searchParams).next].flat();
  if (await needsOwner()) redirect('/setup');
  return (
    <EntryPanel title="Sign in" description="See what a failure would cost you right now.">
      <AccountForm fields={FIELDS} submitLabel="Sign in" action={signInAction.bind(null, next)} />
    </EntryPanel>
  );
}
