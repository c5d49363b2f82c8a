import { formatDuration, parseDuration } from '@/server/model/duration';
import type { Range } from '@/server/model/vocabulary';

/** Text that reads back as the same value: `formatDuration` rounds, and saving a form must not. */
export function exactDuration(seconds: number | undefined): string {
  if (seconds === undefined) return '';
  const text = formatDuration(seconds);
  return parseDuration(text) === seconds ? text : `${seconds} s`;
}

export function formatRange({ low, high }: Range): string {
  const [from, to] = [formatDuration(low), formatDuration(high)];
  return from === to ? to : `${from} – ${to}`;
}

/** Stops a line from breaking between a number and its unit. */
export function keepUnitsTogether(sentence: string): string {
  return sentence.replace(/(?<=\d) (?=(?:d|h|min|s)\b)/g, '\u00a0');
}
