const PREFIXES = 'KMGTP';
const MS_PER: Record<string, number> = { nsec: 1e-6, usec: 1e-3, msec: 1, sec: 1000 };

/** `11.4k` or `98.3m`, whatever follows the prefix. NaN if it is no number. */
export function scaled(text: string, base: 1000 | 1024): number {
  const [, digits, prefix] = /^(\d+(?:\.\d+)?) ?([KMGTP])?/i.exec(text) ?? [];
  return Number(digits) * base ** (prefix ? PREFIXES.indexOf(prefix.toUpperCase()) + 1 : 0);
}

export const milliseconds = (text: string, unit: string): number =>
  scaled(text, 1000) * (MS_PER[unit] ?? NaN);

/** One spelling for `4k`, `4096B` and `4Kb`, so that like runs have like settings. */
export function sizeLabel(text: string): string {
  const bytes = Math.round(scaled(text, 1024));
  if (!(bytes > 0)) return text;
  const power = [3, 2, 1].find((candidate) => bytes % 1024 ** candidate === 0);
  return power ? `${bytes / 1024 ** power} ${PREFIXES[power - 1]}iB` : `${bytes} B`;
}
