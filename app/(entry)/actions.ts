'use server';

import { redirect } from 'next/navigation';
import type { Refusal } from '@/components/accounts/account-form';
import { createFirstOwner } from '@/server/accounts/first-owner';
import { signIn } from '@/server/accounts/session';
import { AppError } from '@/server/platform/errors';

type Values = Record<string, string>;

/** Next.js hides the message of anything thrown, so one written for the user is returned. */
async function refusalOf(work: () => Promise<void>): Promise<Refusal | undefined> {
  try {
    await work();
  } catch (error) {
    if (error instanceof AppError) return { message: error.message, field: error.field };
    throw error;
  }
}

/** Only a path on this server. A browser reads `//host` and `/\host` as another. */
function localPath(path: string | undefined): string {
  return path !== undefined && /^\/(?![/\\])[!-~]*$/.test(path) ? path : '/';
}

export async function createOwnerAction(
  setupToken: string | undefined,
  { email = '', password = '', organisationName = '' }: Values,
): Promise<Refusal> {
  const refusal = await refusalOf(async () => {
    await createFirstOwner({ email, password, organisationName, setupToken });
    await signIn({ email, password });
  });
  return refusal ?? redirect('/welcome');
}

export async function signInAction(
  next: string | undefined,
  { email = '', password = '' }: Values,
): Promise<Refusal> {
  return (await refusalOf(() => signIn({ email, password }))) ?? redirect(localPath(next));
}
