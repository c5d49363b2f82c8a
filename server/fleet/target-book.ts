import type { WorkloadMeta } from '../model/facts';
import { resolveTarget } from '../model/resolve-target';
import type { TargetTimeline, TierDefinition } from '../model/target';
import { covers, type Instant, type Span } from '../model/vocabulary';
import type { Sql } from '../platform/database';
import type { RuleMatch, RuleView, WorkloadIdentity } from './views';

/** What is set by hand on one workload: a tier, figures of its own, or figures laid over a tier. */
export interface Assignment {
  workloadId: string;
  tierId: string | null;
  targets?: TierDefinition['targets'] | null;
}

/** Every version of an organisation's tiers and rules, and of some workloads' assignments. */
export interface TargetBook {
  tiers: (Span & { tierId: string; definition: TierDefinition })[];
  /** In order of precedence. */
  rules: (Span & RuleView)[];
  assignments: (Span & Assignment)[];
}

const SPAN = `valid_from AS "from", coalesce(valid_until, 'infinity') AS until, tier_id AS "tierId"`;

export async function loadTargetBook(sql: Sql, workloadIds: string[]): Promise<TargetBook> {
  return {
    tiers: await sql(`SELECT ${SPAN}, definition FROM tier_version WHERE organisation_id = $1 ORDER BY id`),
    rules: await sql(`SELECT ${SPAN}, match FROM tier_rule WHERE organisation_id = $1 ORDER BY position`),
    assignments: await sql(
      `SELECT ${SPAN}, workload_id AS "workloadId", targets FROM assignment
       WHERE organisation_id = $1 AND workload_id = ANY($2::uuid[])`,
      [workloadIds],
    ),
  };
}

/** `*` stands for any run of characters. Matched piece by piece, as a regular expression could backtrack. */
export function matchesPattern(pattern: string | undefined, name: string | undefined): boolean {
  if (pattern === undefined) return true;
  if (name === undefined) return false;
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return name === first;
  let position = first.length;
  for (const piece of rest) {
    position = name.indexOf(piece, position);
    if (position < 0) return false;
    position += piece.length;
  }
  return name.startsWith(first) && name.endsWith(last) && position <= name.length - last.length;
}

function matches(match: RuleMatch, workload: WorkloadIdentity, { labels = {} }: WorkloadMeta): boolean {
  return (
    matchesPattern(match.cluster, workload.cluster) &&
    matchesPattern(match.namespace, workload.namespace) &&
    Object.entries(match.labels ?? {}).every(([key, pattern]) =>
      matchesPattern(pattern, Object.hasOwn(labels, key) ? labels[key] : undefined),
    )
  );
}

export function timelineFor(book: TargetBook, workload: WorkloadIdentity): TargetTimeline {
  const assignments = book.assignments.filter(({ workloadId }) => workloadId === workload.id);
  const at: TargetTimeline['at'] = (meta, moment: Instant) => {
    const tiers = book.tiers.filter((version) => covers(version, moment));
    const definitionOf = (choice?: { tierId: string | null }): TierDefinition | undefined =>
      tiers.find(({ tierId }) => tierId === choice?.tierId)?.definition;
    const assignment = assignments.find((each) => covers(each, moment));
    return resolveTarget(meta, {
      tiers: tiers.map(({ definition }) => definition),
      byHand: definitionOf(assignment),
      figuresByHand: assignment?.targets ?? undefined,
      byRule: definitionOf(
        book.rules.find((rule) => covers(rule, moment) && matches(rule.match, workload, meta)),
      ),
    });
  };
  return {
    at,
    changes: [...book.tiers, ...book.rules, ...assignments].flatMap(({ from, until }) => [from, until]),
  };
}
