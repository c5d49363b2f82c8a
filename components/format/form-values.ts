import { z } from 'zod';
import { parseDuration } from '@/server/model/duration';

function readDuration(text: string, context: z.RefinementCtx): number {
  const seconds = parseDuration(text);
  if (seconds === null)
    context.addIssue({ code: 'custom', message: 'Use a unit, as in 90 s, 15 min or 4 h.' });
  return seconds ?? z.NEVER;
}

export const durationText = z.string().trim().transform(readDuration);

export const optionalDurationText = z
  .string()
  .trim()
  .transform((text, context) => (text === '' ? undefined : readDuration(text, context)));

export const positiveNumberText = z
  .string()
  .trim()
  .transform(Number)
  .pipe(z.number('Enter a number, such as 50 or 99.9.').positive('Enter a number above zero.'));
