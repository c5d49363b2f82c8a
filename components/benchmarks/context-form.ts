import { z } from 'zod';
import type { RunContext } from '@/server/benchmarks/context';
import { CONTEXT_KEYS } from './wording';

export const optionalText = z
  .string()
  .trim()
  .max(200, 'Use 200 characters at most.')
  .transform((text) => text || undefined);

const optionalNumber = (number: z.ZodNumber): z.ZodType<number | undefined, string> =>
  z
    .string()
    .trim()
    .transform((text) => (text === '' ? undefined : Number(text)))
    .pipe(number.min(0, 'Enter zero or more.').max(1e6, 'Enter a million at most.').optional());
const optionalCount = optionalNumber(z.number('Enter a whole number.').int('Enter a whole number.'));

/** What a user may say about a run. A blank field says nothing. */
export const runForm = z.object({
  label: optionalText,
  workloadId: optionalText,
  context: z.object({
    storageClass: optionalText,
    replicas: optionalCount,
    protocol: optionalText,
    synchronousCommit: optionalText,
    snapshots: optionalText,
    clients: optionalCount,
    workloads: optionalCount,
    rttMs: optionalNumber(z.number('Enter a number, such as 1.5.')),
    link: optionalText,
  }),
});
export type RunForm = z.input<typeof runForm>;

export function toRunForm(label: string | null, workloadId: string | null, context: RunContext): RunForm {
  return {
    label: label ?? '',
    workloadId: workloadId ?? '',
    context: Object.fromEntries(
      CONTEXT_KEYS.map((key) => [key, String(context[key] ?? '')]),
    ) as RunForm['context'],
  };
}
