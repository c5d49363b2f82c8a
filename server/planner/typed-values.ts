import { z } from 'zod';
import { formatDuration, parseDuration } from '../model/duration';

/** What each unit that may follow a number is worth. The first is the field's own. */
type Units = Record<string, number>;

export const GIB: Units = {
  gib: 1,
  gi: 1,
  gb: 1,
  g: 1,
  mib: 1 / 1024,
  mi: 1 / 1024,
  mb: 1 / 1024,
  tib: 1024,
  ti: 1024,
  tb: 1024,
  t: 1024,
};
export const MILLISECONDS: Units = { ms: 1, s: 1000, us: 0.001, µs: 0.001 };
export const COUNT: Units = { '': 1, k: 1000, tps: 1, '/s': 1 };

/** Reads 1500, 1,500, 1 500, 1,5 and 1.5 TiB. A comma before exactly three digits groups thousands. */
export function parseAmount(text: string, units: Units): number | null {
  const tidy = text
    .trim()
    .toLowerCase()
    .replace(/^[$€£¥]\s*/, '')
    .replace(/\s*(\/|per |a )\s*day$/, '');
  const [, digits, unit = ''] = /^([-−]?[\d.,][\d.,\s'_]*?)\s*([^\d\s.,]*)$/.exec(tidy.slice(0, 64)) ?? [];
  if (digits === undefined) return null;
  const bare = digits.replace(/[\s'_]/g, '').replace('−', '-');
  const grouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(bare);
  const value = Number(grouped ? bare.replaceAll(',', '') : bare.replace(',', '.'));
  const worth = unit === '' ? 1 : Object.hasOwn(units, unit) ? units[unit] : undefined;
  return worth === undefined || Number.isNaN(value) ? null : value * worth;
}

export type Typed = z.ZodType<number, number | string>;

function typed(read: (text: string) => number | null, hint: string, check: z.ZodNumber): Typed {
  return z
    .union([z.number(), z.string()], hint)
    .transform((value, context) => {
      const number = typeof value === 'string' ? read(value) : value;
      if (number === null) context.addIssue({ code: 'custom', message: hint });
      return number ?? z.NEVER;
    })
    .pipe(check);
}

interface Bounds {
  /** Zero is allowed unless this is set. */
  least?: number;
  most: number;
}

function within({ least = 0, most }: Bounds, show: (value: number) => string): z.ZodNumber {
  return z
    .number()
    .min(least, least > 0 ? `must be at least ${show(least)}` : "can't be negative")
    .max(most, `must be ${show(most)} at most`);
}

export function amount(units: Units, example: string, bounds: Bounds): Typed {
  return typed(
    (text) => parseAmount(text, units),
    `must be a number, such as ${example}`,
    within(bounds, (value) => value.toLocaleString('en')),
  );
}

/** Seconds, or text with a unit. */
export function duration(bounds: Bounds): Typed {
  return typed(
    parseDuration,
    'must be a duration with a unit, such as 90 s, 15 min or 4 h',
    within(bounds, formatDuration),
  );
}
