import { groupBy } from '../model/collections';
import { formatDuration } from '../model/duration';
import type { Terms } from '../model/tally';
import { SCENARIOS, type Instant, type Span } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { timestamp } from '../platform/timestamp';
import type { ReportDocument } from './document';
import type { Surveyed } from './survey';
import { formatShare, workloadPath } from './wording';
import { iso } from './workload-row';

/** Kubernetes does not tell a read-only agent who edited an object. */
const IN_THE_CLUSTER = 'An annotation or label in the cluster';

function describeTerms({ tier, objective, scenarios, ignored }: Terms): string {
  if (ignored) return `Opted out: ${ignored}`;
  const figuresOf = (scenario: keyof Terms['scenarios']): string =>
    Object.entries({ RPO: scenarios[scenario]?.rpoSeconds, RTO: scenarios[scenario]?.rtoSeconds })
      .flatMap(([name, seconds]) => (seconds === undefined ? [] : `${name} ${formatDuration(seconds)}`))
      .join(', ');
  const alike = groupBy(
    SCENARIOS.filter((scenario) => scenarios[scenario]),
    figuresOf,
  );
  if (alike.size === 0) return 'No target';
  const parts = [...alike].map(([figures, names]) => `${figures} (${names.join(', ')})`);
  return [...(tier ? [`Tier ${tier}`] : []), ...parts, `objective ${formatShare(objective)}`].join('; ');
}

function loosens(before: Terms, after: Terms): boolean {
  return SCENARIOS.some((scenario) => {
    const [was, is] = [before.scenarios[scenario], after.scenarios[scenario]];
    const looser = (key: 'rpoSeconds' | 'rtoSeconds'): boolean =>
      (is?.[key] ?? Infinity) > (was?.[key] ?? Infinity);
    return was && (looser('rpoSeconds') || looser('rtoSeconds') || after.objective < before.objective);
  });
}

/** Every change that reached a workload in the report, whether made in the app or in the cluster. */
export async function targetChangesIn(
  db: OrgDb,
  workloads: Surveyed[],
  period: Span,
): Promise<ReportDocument['targetChanges']> {
  const edits = await db.sql<{ at: Instant; workloadId: string | null; author: string | null }>(
    `SELECT DISTINCT at, workload_id AS "workloadId", editor AS author FROM (
       SELECT NULL::uuid AS workload_id, author, ended_by, valid_from, valid_until FROM tier_version WHERE organisation_id = $1
       UNION ALL SELECT NULL, author, ended_by, valid_from, valid_until FROM tier_rule WHERE organisation_id = $1
       UNION ALL SELECT workload_id, author, ended_by, valid_from, valid_until FROM assignment WHERE organisation_id = $1
     ) AS version, LATERAL (VALUES (valid_from, author), (valid_until, ended_by)) AS edit (at, editor)
     WHERE at >= $2 AND at < $3 ORDER BY editor`,
    [timestamp(period.from), timestamp(period.until)],
  );
  const editsAt = groupBy(edits, ({ at, workloadId }) => `${at} ${workloadId}`);
  const changes = workloads.flatMap(({ row, terms }) =>
    terms.flatMap(({ from, terms: next }, index) => {
      const last = terms[index - 1]?.terms;
      const [before, after] = [last && describeTerms(last), describeTerms(next)];
      if (!last || !before || before === after) return [];
      const [edit] = editsAt.get(`${from} ${row.id}`) ?? editsAt.get(`${from} null`) ?? [];
      const author = edit ? (edit.author ?? 'Not recorded') : IN_THE_CLUSTER;
      return { change: { at: iso(from), author, before, after, loosened: loosens(last, next) }, row };
    }),
  );
  return [...groupBy(changes, ({ change }) => JSON.stringify(change)).values()]
    .flatMap((alike) =>
      alike
        .slice(0, 1)
        .map(({ change }) => ({ ...change, workloads: alike.map(({ row }) => workloadPath(row)) })),
    )
    .sort((a, b) => a.at.localeCompare(b.at));
}
