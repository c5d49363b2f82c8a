import { z } from 'zod';
import { AppError } from '../platform/errors';

export const emailSchema = z
  .string('Enter an email address.')
  .trim()
  .toLowerCase()
  .max(254, 'An email address has at most 254 characters.')
  .regex(/^[^\s@\p{Cc}]+@[^\s@\p{Cc}]+$/u, 'Enter an email address, such as you@example.com.');

export const passwordSchema = z
  .string('Enter a password.')
  .min(8, 'A password needs at least 8 characters.')
  .max(1024, 'A password has at most 1,024 characters.');

export const nameSchema = z
  .string('Enter a name.')
  .trim()
  .min(1, 'Enter a name.')
  .max(300, 'A name has at most 300 characters.')
  .regex(/^\P{Cc}*$/u, "A name can't hold control characters.");

/** Throws the first problem, with the field that it is about. */
export function checked<T>(schema: z.ZodType<T>, input: unknown, field?: string): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new AppError('invalid', issue?.message ?? 'Not valid.', field ?? issue?.path.join('.'));
}
