import type { Metadata } from 'next';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { AccountForm, type AccountField } from '@/components/accounts/account-form';
import { EntryPanel } from '@/components/accounts/entry-panel';
import { Notice } from '@/components/ui/notice';
import { isSetupToken, needsOwner, setupNeedsLink } from '@/server/accounts/first-owner';
import { createOwnerAction } from '../actions';

export const metadata: Metadata = { title: 'Create the owner' };

const FIELDS: AccountField[] = [
  {
    name: 'organisationName',
    label: 'Organisation',
    autoComplete: 'organization',
    hint: 'Your company or team.',
  },
  { name: 'email', label: 'Email', type: 'email', autoComplete: 'username' },
  {
    name: 'password',
    label: 'Password',
    type: 'password',
    autoComplete: 'new-password',
    hint: 'At least 8 characters.',
  },
];

export default async function SetupPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: string | string[] }>;
}): Promise<ReactNode> {
  const [token] = [(await searchParams).token].flat();
  if (!(await needsOwner())) redirect('/sign-in');
  return (
    <EntryPanel title="Create the owner" description="This server is new. Its first account owns it.">
      {setupNeedsLink() && !isSetupToken(token) ? (
        <Notice tone={token ? 'bad' : 'accent'}>
          {token ? 'That link is not this server’s.' : 'Other machines can reach this server.'} Open the
          one-time link in the server’s log to create the owner.
        </Notice>
      ) : (
        <AccountForm
          fields={FIELDS}
          submitLabel="Create account"
          action={createOwnerAction.bind(null, token)}
        />
      )}
    </EntryPanel>
  );
}
