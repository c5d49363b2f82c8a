import { z } from 'zod';
import { DEFAULT_ASSUMPTIONS, type Assumptions } from '../model/target';
import type { Instant } from '../model/vocabulary';
import type { OrgDb, Sql } from '../platform/database';
import { reassess } from './timers';

const rangeOf = (
  figure: z.ZodNumber,
): z.ZodType<{ low: number; high: number }, { low: number; high: number }> =>
  z.object({ low: figure, high: figure }).refine(({ low, high }) => low <= high, 'low must not exceed high');
const seconds = z
  .number()
  .min(0)
  .max(365 * 86_400);
const bytes = z.number().min(1).max(1e18);

export const assumptionsSchema = z.object({
  detectSeconds: rangeOf(seconds),
  responseSeconds: seconds,
  restartSeconds: rangeOf(seconds),
  promoteSeconds: rangeOf(seconds),
  reconnectSeconds: rangeOf(seconds),
  rebuildClusterSeconds: rangeOf(seconds),
  restoreBytesPerSecond: rangeOf(bytes),
  replayBytesPerSecond: rangeOf(bytes),
  sizeBytes: bytes,
}) satisfies z.ZodType<Assumptions>;

export async function loadAssumptions(sql: Sql): Promise<Assumptions> {
  const [row] = await sql<{ assumptions: Partial<Assumptions> }>(
    'SELECT assumptions FROM organisation WHERE id = $1',
  );
  return { ...DEFAULT_ASSUMPTIONS, ...row?.assumptions };
}

/** These need no versions: an assumed value can put a target at risk, but never breach it. */
export async function saveAssumptions(db: OrgDb, assumptions: Assumptions, now: Instant): Promise<void> {
  await db.transaction(async (sql) => {
    await sql('UPDATE organisation SET assumptions = $2 WHERE id = $1', [JSON.stringify(assumptions)]);
    await reassess(sql, now, { since: now, others: 'all' });
  });
}
