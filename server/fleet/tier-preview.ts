import { isDeepStrictEqual } from 'node:util';
import { assess } from '../model/assess';
import type { Assessment } from '../model/results';
import type { TierDefinition } from '../model/target';
import { SCENARIOS, STATUSES, type Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { assessmentsAt } from './moment';
import type { LoadedSubject } from './subjects';
import { timelineFor, type TargetBook } from './target-book';
import { currentTiers, requireTiers } from './tiers';
import type { RuleView, TargetPreview, TierSuggestion } from './views';
import { noCounts } from './workload-list';

export type TargetChange =
  | { tier: { id?: string; definition: TierDefinition } }
  | { rules: RuleView[] }
  | { assign: { ids: string[]; tierId: string | null } };

const MOST_JUDGED = 2000;
const EXAMPLES = 8;
const ALWAYS = { from: -Infinity, until: Infinity };

function withChange(book: TargetBook, change: TargetChange, workloadId: string): TargetBook {
  if ('rules' in change) return { ...book, rules: change.rules.map((rule) => ({ ...rule, ...ALWAYS })) };
  if ('assign' in change) {
    const { tierId } = change.assign;
    return { ...book, assignments: tierId ? [{ workloadId, tierId, ...ALWAYS }] : [] };
  }
  const { id: tierId = 'new', definition } = change.tier;
  return {
    ...book,
    tiers: [...book.tiers.filter((tier) => tier.tierId !== tierId), { tierId, definition, ...ALWAYS }],
  };
}

function assessWith(
  change: TargetChange,
  { subject, book, workload, carried }: LoadedSubject,
  now: Instant,
): Assessment | null {
  const targets = timelineFor(withChange(book, change, workload.id), workload);
  return assess({ ...subject, targets }, now, carried);
}

/** The workloads that a change may bear on. */
async function candidatesFor(db: OrgDb, change: TargetChange): Promise<string[]> {
  const rows = (where: string, params: unknown[] = []): Promise<{ id: string }[]> =>
    db.sql(
      `SELECT workload_id AS id FROM assessment WHERE organisation_id = $1 AND ${where} ORDER BY 1`,
      params,
    );
  const idsOf = async (found: Promise<{ id: string }[]>): Promise<string[]> =>
    (await found).map(({ id }) => id);
  if ('rules' in change) {
    await requireTiers(
      db.sql,
      change.rules.map(({ tierId }) => tierId),
    );
    return idsOf(rows('true'));
  }
  if ('assign' in change) {
    await requireTiers(db.sql, [change.assign.tierId]);
    return idsOf(rows('workload_id = ANY($2::uuid[])', [change.assign.ids]));
  }
  const tier = (await requireTiers(db.sql, [change.tier.id])).find(({ id }) => id === change.tier.id);
  // An annotation may already name a tier that is about to exist, which makes its workload unknown.
  return idsOf(rows("(tier = $2 OR status = 'unknown')", [tier?.definition.name]));
}

/** What a change to targets would do, on the facts of this moment. Nothing is stored. */
export async function previewChange(db: OrgDb, change: TargetChange, now: Instant): Promise<TargetPreview> {
  const candidates = await candidatesFor(db, change);
  const counts = noCounts();
  const examples: TargetPreview['examples'] = [];
  for await (const loaded of assessmentsAt(db.sql, candidates.slice(0, MOST_JUDGED), now)) {
    const [before, after] = [loaded.assessment, assessWith(change, loaded, now)];
    if (!after) continue;
    const inTier = 'tier' in change && after.target.tier === change.tier.definition.name;
    if (!('assign' in change) && !inTier && isDeepStrictEqual(before.target, after.target)) continue;
    counts[after.status] += 1;
    const cause = after.scenarios[after.worstScenario].explanation;
    examples.push({ ...loaded.workload, before: before.status, after: after.status, cause });
  }
  const judged = examples.length;
  examples.sort(
    (a, b) => STATUSES.indexOf(a.after) - STATUSES.indexOf(b.after) || a.name.localeCompare(b.name),
  );
  return {
    total: judged + Math.max(0, candidates.length - MOST_JUDGED),
    judged,
    counts,
    examples: examples.slice(0, EXAMPLES),
  };
}

/** More scenarios are stronger, and then smaller figures. */
function strongestFirst(a: TierDefinition, b: TierDefinition): number {
  const breadth = ({ targets }: TierDefinition): number =>
    SCENARIOS.filter((scenario) => targets[scenario]).length;
  const slack = ({ targets }: TierDefinition): number =>
    Object.values(targets).reduce(
      (sum, { rpoSeconds = 0, rtoSeconds = 0 }) => sum + rpoSeconds + rtoSeconds,
      0,
    );
  return breadth(b) - breadth(a) || slack(a) - slack(b);
}

export async function suggestTiers(db: OrgDb, now: Instant): Promise<TierSuggestion[]> {
  const tiers = (await currentTiers(db.sql)).sort((a, b) => strongestFirst(a.definition, b.definition));
  const untargeted = await db.sql<{ id: string }>(
    `SELECT workload_id AS id FROM assessment
     WHERE organisation_id = $1 AND status = 'no-target' AND summary ->> 'ignored' IS NULL ORDER BY 1 LIMIT $2`,
    [MOST_JUDGED],
  );
  const suggestions = [
    ...tiers.map((tier) => ({ tier, passes: true })),
    ...tiers.slice(-1).map((tier) => ({ tier, passes: false })),
  ].map(({ tier, passes }): TierSuggestion => ({
    tierId: tier.id,
    tier: tier.definition.name,
    passes,
    workloads: [],
  }));
  for await (const loaded of assessmentsAt(
    db.sql,
    untargeted.map(({ id }) => id),
    now,
  )) {
    const fits = ({ tierId, passes }: TierSuggestion): boolean =>
      !passes || assessWith({ assign: { ids: [], tierId } }, loaded, now)?.status === 'met';
    suggestions.find(fits)?.workloads.push(loaded.workload);
  }
  return suggestions.filter(({ workloads }) => workloads.length > 0);
}
