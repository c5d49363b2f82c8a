import fc from 'fast-check';
import { expect, test } from 'vitest';
import { saveTier } from '../fleet/tiers';
import { at, iso, scriptedCluster, type ReportedCopy } from '../ingest/scripted-cluster.test-support';
import { scenariosOf } from '../planner/candidates';
import { imagine, type ImaginedDataset, type Part } from '../planner/imagine';
import type { PlanInputs } from '../planner/inputs';
import { makePlan } from '../planner/plan';
import type { Option } from '../planner/plan-types';
import { anyInputs, CONTEXT } from '../planner/plans.test-support';
import { paceAt } from '../planner/pacing';
import { solverFor } from '../planner/solver';

const PHASES = [0, 0.5, 1];
const TIMES = ['dataTime', 'usableFrom', 'usableUntil', 'lockedUntil', 'unbrokenSince'];

/** Rebuilt from what the option shows of itself. */
function partsOf({ blocks }: Option, inputs: PlanInputs): Part[] {
  const { trials, setting } = solverFor(inputs, CONTEXT);
  return blocks.map(({ name, intervalSeconds, retention }) => {
    const { type } = trials.find((trial) => trial.type.name === name)!;
    const pace = intervalSeconds
      ? paceAt(type, intervalSeconds, setting)
      : { intervalSeconds: 0, delaySeconds: 0, retention: 0 };
    return { type, pace: { ...pace, retention: retention ?? pace.retention } };
  });
}

/** As an agent would send it: times as text, and lag as a data time. */
function reported({ lagSeconds, ...copy }: ImaginedDataset['copies'][number]): ReportedCopy {
  const json = JSON.stringify(copy, (key, value) =>
    TIMES.includes(key) && value !== undefined ? new Date(value).toISOString() : value,
  );
  return { ...JSON.parse(json), ...(lagSeconds !== undefined && { dataTime: iso(-lagSeconds) }) };
}

test('every option that claims to meet its targets is met once its copies go through ingest', async () => {
  const cluster = await scriptedCluster();
  const workloads = [];
  const claims = new Map<string, string>();
  for (const [index, inputs] of fc.sample(anyInputs, { seed: 4, numRuns: 50 }).entries()) {
    const definition = {
      ...{ name: `tier-${index}`, description: '', objective: 0.99, targets: inputs.targets },
      responseSeconds: inputs.responseSeconds ?? CONTEXT.assumptions.responseSeconds,
      minReachSeconds: inputs.reachSeconds,
    };
    await saveTier(cluster.db, { definition }, { author: 'test', now: at(-60) });
    for (const option of makePlan(inputs, CONTEXT).options.filter(({ meetsTargets }) => meetsTargets)) {
      const parts = partsOf(option, inputs);
      for (const phase of PHASES) {
        const dataset = imagine(parts, inputs, { at: at(0), phase });
        const name = `option-${workloads.length}`;
        claims.set(
          name,
          `${option.name} at phase ${phase} for ${scenariosOf(inputs.targets)} in case ${index}`,
        );
        workloads.push({
          ...{ namespace: 'plans', kind: 'StatefulSet', name },
          annotations: { 'highwater.dev/tier': definition.name },
          datasets: [{ ...dataset, copies: dataset.copies.map(reported) }],
        });
      }
    }
  }
  expect(workloads.length).toBeGreaterThan(150);
  expect((await cluster.send(0, { complete: true, workloads })).rejected).toEqual([]);

  await cluster.list(0);
  const rows = await cluster.db.prisma.assessment.findMany({ include: { workload: true } });
  expect(rows).toHaveLength(workloads.length);
  const broken = rows.filter(({ status }) => status !== 'met');
  expect(
    broken.map(
      ({ workload, status, summary }) =>
        `${claims.get(workload.name)}: ${status}: ${summary.scenarios[summary.worstScenario].explanation}`,
    ),
  ).toEqual([]);
}, 120_000);
