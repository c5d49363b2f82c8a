'use server';

import { redirect } from 'next/navigation';
import { signOut, switchOrganisation } from '@/server/accounts/session';

export async function switchOrganisationAction(id: string): Promise<void> {
  await switchOrganisation(id);
  redirect('/');
}

export async function signOutAction(): Promise<void> {
  await signOut();
  redirect('/sign-in');
}
