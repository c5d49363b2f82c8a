import type { ReactNode } from 'react';
import type { UseFormRegisterReturn } from 'react-hook-form';
import { z } from 'zod';
import { Field, Input, Select } from '@/components/ui/field';
import type { RouteMatch } from '@/server/alerts/matching';

const pattern = z.string().trim();

/** From what was typed to a match, in which a blank is left out. */
export const matchForm = z
  .object({
    cluster: pattern,
    namespace: pattern,
    tier: pattern,
    owner: pattern,
    severity: z.enum(['', 'critical', 'warning']),
  })
  .transform((typed): RouteMatch =>
    Object.fromEntries(Object.entries(typed).filter(([, text]) => text !== '')),
  );

export function toMatchForm(match: RouteMatch): z.input<typeof matchForm> {
  return { cluster: '', namespace: '', tier: '', owner: '', severity: '', ...match };
}

const NAMES = [
  ['cluster', 'Cluster'],
  ['namespace', 'Namespace'],
  ['tier', 'Tier'],
  ['owner', 'Owner'],
] as const;

export function MatchFields({
  register,
}: {
  register: (key: keyof RouteMatch) => UseFormRegisterReturn;
}): ReactNode {
  return (
    <>
      {NAMES.map(([key, label]) => (
        <Field key={key} label={label}>
          <Input
            placeholder="Any"
            autoComplete="off"
            autoCapitalize="none"
            maxLength={253}
            {...register(key)}
          />
        </Field>
      ))}
      <Field label="Severity">
        <Select {...register('severity')}>
          <option value="">Any</option>
          <option value="critical">Critical</option>
          <option value="warning">Warning</option>
        </Select>
      </Field>
    </>
  );
}
