import { z } from 'zod';
import { PROVIDERS, type Provider } from './inputs';
import { amount, COUNT } from './typed-values';

export const PRICE_LABELS = {
  disk: 'Disk, per GiB-month',
  regionalDisk: 'Disk across zones, per GiB-month',
  snapshot: 'Snapshot, per GiB-month',
  instantSnapshot: 'Instant snapshot, each',
  objectStorage: 'Object storage, per GiB-month',
  thousandPuts: '1,000 writes to object storage',
  zoneTransfer: 'Transfer across zones, per GiB',
  regionTransfer: 'Transfer across regions, per GiB',
  standby: 'A standby or storage server, per month',
  voter: 'A witness or key-value store member, per month',
} as const;
export type PriceName = keyof typeof PRICE_LABELS;

export const LICENCES = ['Portworx', 'Kasten'] as const;
export type Licence = (typeof LICENCES)[number];

/** Null is a price that is not known, which is never the same as free. */
const price = amount(COUNT, '0.08', { most: 1e9 }).nullable();

export const priceBookSchema = z.object({
  currency: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^[A-Z]{3}$/, 'must be a three-letter code, such as EUR'),
  date: z.iso.date('must be a date, such as 2026-12-01').describe('When the prices were last checked.'),
  providers: z.record(z.enum(PROVIDERS), z.record(z.enum(Object.keys(PRICE_LABELS) as PriceName[]), price)),
  licences: z.record(z.enum(LICENCES), price).describe('Per workload and month.'),
});
export type PriceBook = z.output<typeof priceBookSchema>;

const ASSUMED = { standby: 140, voter: 15, thousandPuts: 0.005, instantSnapshot: null, regionalDisk: null };

/** List prices where they are public. docs/planner.md gives their sources, and says which are assumed. */
const STARTER_PRICES: Record<Provider, Record<PriceName, number | null>> = {
  aws: {
    ...ASSUMED,
    disk: 0.08,
    snapshot: 0.05,
    objectStorage: 0.023,
    zoneTransfer: 0.02,
    regionTransfer: 0.02,
  },
  gcp: {
    ...ASSUMED,
    disk: 0.1,
    regionalDisk: 0.2,
    snapshot: 0.05,
    instantSnapshot: 0.05,
    objectStorage: 0.02,
    zoneTransfer: 0.01,
    regionTransfer: 0.02,
  },
  azure: {
    ...ASSUMED,
    disk: 0.132,
    regionalDisk: 0.198,
    snapshot: 0.05,
    objectStorage: 0.02,
    zoneTransfer: 0,
    regionTransfer: 0.02,
  },
  'on-prem': {
    ...ASSUMED,
    disk: 0.05,
    snapshot: 0.05,
    objectStorage: 0.02,
    zoneTransfer: 0,
    regionTransfer: 0.02,
  },
};

export const STARTER_PRICE_BOOK: PriceBook = {
  currency: 'USD',
  date: '2026-12-01',
  providers: STARTER_PRICES,
  licences: { Portworx: null, Kasten: null },
};

const formats = new Map<string, Intl.NumberFormat>();

export function formatMoney(value: number, currency: string): string {
  const digits = Math.abs(value) < 10 && value !== 0 ? 2 : 0;
  const key = currency + digits;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat('en', {
      style: 'currency',
      currency,
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
  formats.set(key, format);
  return format.format(value);
}
