'use client';

import { unstable_rethrow } from 'next/navigation';
import { useSyncExternalStore, type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';

export interface Refusal {
  message: string;
  field?: string;
}

export interface AccountField {
  name: string;
  label: string;
  type?: 'email' | 'password';
  autoComplete: string;
  hint?: string;
}

interface AccountFormProps {
  fields: AccountField[];
  submitLabel: string;
  /** Leaves the page if it succeeds. */
  action: (values: Record<string, string>) => Promise<Refusal>;
}

const neverChanges = () => (): void => {};

export function AccountForm({ fields, submitLabel, action }: AccountFormProps): ReactNode {
  const {
    register,
    handleSubmit,
    setError,
    formState: { errors, isSubmitting },
  } = useForm<Record<string, string>>();
  // Until the script has loaded, the browser would send the form by itself and lose what was typed.
  const hydrated = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );

  async function submit(values: Record<string, string>): Promise<void> {
    const { message, field } = await action(values).catch((error: unknown): Refusal => {
      unstable_rethrow(error);
      return { message: 'The Highwater server did not answer. Try again.' };
    });
    setError(fields.find(({ name }) => name === field)?.name ?? 'root', { message }, { shouldFocus: true });
  }

  return (
    <form method="post" noValidate className="space-y-4" onSubmit={handleSubmit(submit)}>
      {fields.map(({ name, label, hint, ...input }) => (
        <Field key={name} label={label} hint={hint} error={errors[name]?.message}>
          <Input {...input} {...register(name, { required: `Enter your ${label.toLowerCase()}.` })} />
        </Field>
      ))}
      {errors.root && <Notice tone="bad">{errors.root.message}</Notice>}
      <Button type="submit" variant="primary" className="w-full" disabled={!hydrated} busy={isSubmitting}>
        {submitLabel}
      </Button>
    </form>
  );
}
