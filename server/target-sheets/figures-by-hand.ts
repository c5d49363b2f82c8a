import type { TierDefinition } from '../model/target';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { writeDuration } from './cells';
import { figuresOf, SLOTS } from './figures';

export interface FiguresByHand {
  author: string;
  from: Instant;
  /** As in "Zone RPO 4 h". */
  figures: string[];
}

/** Null for a workload that has no figures of its own. */
export async function figuresByHand(db: OrgDb, workloadId: string): Promise<FiguresByHand | null> {
  const [found] = await db.sql<{ author: string; from: Instant; targets: TierDefinition['targets'] }>(
    `SELECT author, valid_from AS "from", targets FROM assignment
     WHERE organisation_id = $1 AND workload_id = $2 AND valid_until IS NULL AND targets IS NOT NULL`,
    [workloadId],
  );
  if (!found) return null;
  const figures = figuresOf(found.targets).flatMap((seconds, slot) =>
    seconds === null ? [] : [`${SLOTS[slot]?.label} ${writeDuration(seconds)}`],
  );
  return { author: found.author, from: found.from, figures };
}
