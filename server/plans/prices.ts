import { z } from 'zod';
import { priceBookSchema, STARTER_PRICE_BOOK, type PriceBook } from '../planner/price-book';
import { amount, COUNT } from '../planner/typed-values';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { parseInput } from '../platform/validation';
import type { PriceBookView } from './views';

export const priceChangeSchema = priceBookSchema.extend({
  rate: amount(COUNT, '0.92', { least: 1e-6, most: 1e6 })
    .describe('With a new currency: what one unit of the old is worth in it. Every price is converted.')
    .nullish(),
});

export async function loadPrices(db: OrgDb): Promise<PriceBookView> {
  const [row] = await db.sql<{ book: PriceBook }>('SELECT book FROM price_book WHERE organisation_id = $1');
  return { book: row?.book ?? STARTER_PRICE_BOOK, edited: row !== undefined };
}

function mapValues<Key extends string, Value>(
  record: Record<Key, Value>,
  change: (value: Value) => Value,
): Record<Key, Value> {
  const entries = Object.entries<Value>(record).map(([key, value]) => [key, change(value)]);
  return Object.fromEntries(entries) as Record<Key, Value>;
}

function converted(book: PriceBook, rate: number): PriceBook {
  const convert = (price: number | null): number | null => price && Number((price * rate).toPrecision(6));
  return parseInput(priceBookSchema, {
    ...book,
    providers: mapValues(book.providers, (prices) => mapValues(prices, convert)),
    licences: mapValues(book.licences, convert),
  });
}

/** Where the currency changes, the prices that are sent are still in the old one. */
export async function savePrices(
  db: OrgDb,
  { rate, ...given }: z.output<typeof priceChangeSchema>,
): Promise<PriceBookView> {
  const { currency: old } = (await loadPrices(db)).book;
  if (given.currency !== old && !rate) {
    const hint = `Give 1 if the prices are in ${given.currency} already.`;
    throw new AppError('invalid', `Say what 1 ${old} is worth in ${given.currency}. ${hint}`, 'rate');
  }
  // A form that is sent twice must not convert twice, nor put the old figures back under the new name.
  if (given.currency === old && rate && rate !== 1) {
    throw new AppError(
      'invalid',
      `The prices are in ${old} already, so there is nothing to convert.`,
      'rate',
    );
  }
  const book = rate ? converted(given, rate) : given;
  await db.sql(
    `INSERT INTO price_book (organisation_id, book) VALUES ($1, $2)
     ON CONFLICT (organisation_id) DO UPDATE SET book = excluded.book`,
    [JSON.stringify(book)],
  );
  return { book, edited: true };
}

export async function resetPrices(db: OrgDb): Promise<PriceBookView> {
  await db.sql('DELETE FROM price_book WHERE organisation_id = $1');
  return loadPrices(db);
}
