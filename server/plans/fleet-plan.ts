import { setImmediate as breathe } from 'node:timers/promises';
import { judgeAt, loadFor } from '../fleet/moment';
import type { LoadedSubject } from '../fleet/subjects';
import type { Instant } from '../model/vocabulary';
import { cents } from '../planner/costs';
import { completeInputs } from '../planner/inputs';
import { cheapestFix } from '../planner/plan';
import type { PriceBook } from '../planner/price-book';
import type { OrgDb } from '../platform/database';
import { timestamp } from '../platform/timestamp';
import { measuredLosses } from './benchmark-readings';
import { missedIn, ranked, riskOf, type UnrankedFix } from './fix-order';
import type { Monitored } from './make-plan';
import { measuredInputs } from './measured-inputs';
import { loadPrices } from './prices';
import { loadSurroundings, type Surroundings } from './surroundings';
import type { FleetPlan } from './views';

const BATCH_SIZE = 100;

/** The database fetches a batch while the last is planned, and other requests get a turn after each workload. */
async function* monitoredAmong(db: OrgDb, ids: string[], now: Instant): AsyncGenerator<Monitored> {
  const fetchFrom = (start: number): Promise<LoadedSubject[]> => {
    const batch =
      start < ids.length
        ? loadFor(db.sql, ids.slice(start, start + BATCH_SIZE), now, now)
        : Promise.resolve([]);
    // It may fail before it is awaited.
    batch.catch(() => {});
    return batch;
  };
  for (let start = 0, next = fetchFrom(0); start < ids.length; start += BATCH_SIZE) {
    const batch = await next;
    next = fetchFrom(start + BATCH_SIZE);
    for (const loaded of batch) {
      const { assessment } = judgeAt(loaded, now);
      if (assessment) yield { ...loaded, assessment };
      await breathe();
    }
  }
}

function fixFor(
  { workload, subject, assessment }: Monitored,
  around: Surroundings,
  prices: PriceBook,
): UnrankedFix {
  const { inputs } = completeInputs({}, measuredInputs(subject, assessment, around).request);
  const { today, repair, option } = cheapestFix(inputs, {
    prices,
    assumptions: subject.assumptions,
    today: assessment,
    measuredLosses: measuredLosses(around.runs),
  });
  const row = {
    workload: { ...workload, status: assessment.status },
    missed: missedIn(assessment),
    riskRemoved: riskOf(assessment),
    optionId: null,
    missingPrices: [],
  };
  if (repair !== null || option?.basis === 'today') {
    const fix =
      repair ??
      `The set-up is enough, if it keeps running. ${assessment.scenarios[assessment.worstScenario].explanation}`;
    return { ...row, kind: 'repair', fix, extraMonthlyCost: 0 };
  }
  if (!option)
    return {
      ...row,
      kind: 'none',
      fix: 'Nothing meets every target.',
      extraMonthlyCost: null,
      riskRemoved: 0,
    };
  return {
    ...row,
    kind: 'change',
    fix:
      option.basis === 'fresh' && today.blocks.length > 0
        ? `${option.name}, in place of today's`
        : option.name,
    optionId: option.id,
    extraMonthlyCost: cents(option.monthlyCost - today.monthlyCost),
    missingPrices: option.missingPrices,
  };
}

/** Every workload that misses its target, or each such one of `only`, with its cheapest fix. */
export async function fleetPlan(db: OrgDb, now: Instant, only?: string[]): Promise<FleetPlan> {
  const { book: prices } = await loadPrices(db);
  // A stored status that is due for renewal may have turned bad since.
  const suspects = await db.sql<{ id: string; clusterId: string; cluster: string }>(
    `SELECT w.id, cluster_id AS "clusterId", c.name AS cluster
     FROM workload w JOIN cluster c ON c.id = cluster_id
     LEFT JOIN assessment a ON a.workload_id = w.id LEFT JOIN timer t ON t.workload_id = w.id
     WHERE w.organisation_id = $1 AND ($3::uuid[] IS NULL OR w.id = ANY($3)) AND (status NOT IN ('met', 'no-target') OR due_at <= $2 OR cluster_id IN (
       SELECT cluster_id FROM reporter WHERE organisation_id = $1 AND lapses_at <= $2
     )) ORDER BY c.name, namespace, w.name`,
    [timestamp(now), only],
  );
  const surroundingsOf = await loadSurroundings(db, suspects, now);
  const found: UnrankedFix[] = [];
  const unknown: FleetPlan['unknown'] = [];
  for await (const monitored of monitoredAmong(
    db,
    suspects.map(({ id }) => id),
    now,
  )) {
    const { workload, clusterId, assessment } = monitored;
    if (assessment.status === 'unknown') {
      const reason = assessment.scenarios[assessment.worstScenario].explanation;
      unknown.push({ workload: { ...workload, status: 'unknown' }, reason });
    } else if (missedIn(assessment).length > 0) {
      found.push(fixFor(monitored, surroundingsOf({ ...workload, clusterId }), prices));
    }
  }
  const fixes = ranked(found);
  return {
    fixes,
    unknown,
    totalMonthlyCost: fixes.at(-1)?.runningTotal ?? 0,
    currency: prices.currency,
    pricesDate: prices.date,
  };
}
