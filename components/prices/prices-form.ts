import { z } from 'zod';
import { priceBookSchema, type PriceBook } from '@/server/planner/price-book';
import { amount, COUNT } from '@/server/planner/typed-values';

const orMissing = (text: string): string | null => text.trim() || null;
const texts = z.record(z.string(), z.string().transform(orMissing));

/** An empty price is missing, never free. */
export const pricesForm = z
  .object({
    currency: z.string(),
    date: z.string(),
    rate: z.string().transform(orMissing),
    providers: z.record(z.string(), texts),
    licences: texts,
  })
  .transform((values): unknown => values)
  .pipe(priceBookSchema.extend({ rate: amount(COUNT, '0.92', { least: 1e-6, most: 1e6 }).nullable() }));

const asTexts = (prices: Record<string, number | null>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(prices).map(([name, price]) => [
      name,
      price?.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 20 }) ?? '',
    ]),
  );

export function toPricesForm({ currency, date, providers, licences }: PriceBook): z.input<typeof pricesForm> {
  return {
    currency,
    date,
    rate: '',
    providers: Object.fromEntries(
      Object.entries(providers).map(([provider, prices]) => [provider, asTexts(prices)]),
    ),
    licences: asTexts(licences),
  };
}
