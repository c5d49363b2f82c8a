import type { Copy } from '../model/facts';
import type { Assessment, Subject } from '../model/results';
import { sceneReader, type DatasetScene } from '../model/scene';
import { covers } from '../model/vocabulary';
import { completeInputs, planRequestSchema, type PlanRequest } from '../planner/inputs';
import { roundTripTo } from '../planner/blocks/block-type';
import type { Spread } from '../planner/plan-types';
import { loadReadings, roundTrip } from './benchmark-readings';
import { copiesOf, factReadings } from './fact-readings';
import { reading, type Reading } from './readings';
import { siteReadings } from './site-readings';
import type { Surroundings } from './surroundings';

export interface Measured {
  request: PlanRequest;
  notes: Record<string, string>;
}

/** How far away the furthest copy that a commit waits for is. */
function waitsAcross(datasets: DatasetScene[]): Spread | undefined {
  const layers = datasets.flatMap((dataset) => [
    { copies: dataset.copies.map(({ copy }) => copy), quorums: dataset.quorums },
    ...copiesOf([dataset], 'primary').flatMap(({ storage }) => storage ?? []),
  ]);
  const spreads = layers.flatMap(({ copies, quorums = [] }) =>
    quorums
      .filter(({ acks }) => acks > 1)
      .map(({ members, spreadAcross }): Spread => {
        const held: Copy[] = copies.filter(({ id }) => members.includes(id));
        const differ = (key: Spread): boolean =>
          new Set(held.flatMap(({ place }) => place?.[key] ?? [])).size > 1;
        return differ('region') ? 'region' : differ('zone') ? 'zone' : (spreadAcross ?? 'node');
      }),
  );
  return (['region', 'zone', 'node'] as const).find((spread) => spreads.includes(spread));
}

/** All that is known of a monitored workload, as a plan request. */
export function measuredInputs(
  subject: Subject,
  { at, target, meta }: Assessment,
  around: Surroundings,
): Measured {
  const datasets = sceneReader(subject).at(at)?.datasets ?? [];
  const activities = new Map(
    subject.history.facts.flatMap(({ claim, ...fact }) =>
      claim.type === 'dataset' && claim.dataset.activity && covers(fact, at)
        ? [[claim.dataset.id, claim.dataset.activity]]
        : [],
    ),
  );
  const notes: Measured['notes'] = {};
  // A reading that no one could type, such as a copy that took a month, is left to the assumptions.
  const valuesOf = (
    group: 'workload' | 'site',
    readings: Record<string, Reading<unknown> | undefined>,
  ): PlanRequest => {
    const values: Record<string, unknown> = {};
    for (const [key, each] of Object.entries(readings)) {
      if (!each || !planRequestSchema.safeParse({ [group]: { [key]: each.value } }).success) continue;
      values[key] = each.value;
      notes[`${group}.${key}`] = each.note;
    }
    return { [group]: values };
  };

  const signs = [
    ...datasets.flatMap(({ copies }) => copies.flatMap(({ copy }) => copy.source ?? [])),
    ...Object.keys(meta.labels ?? {}),
  ];
  const site = valuesOf('site', {
    ...siteReadings(copiesOf(datasets, 'primary'), [...new Set(signs)], around),
    zoneRttMs: roundTrip(around.runs, 'zone'),
    regionRttMs: roundTrip(around.runs, 'region'),
  });
  const spread = waitsAcross(datasets);
  const waitsMs = spread && roundTripTo(spread, completeInputs(site).inputs);
  const facts = factReadings(
    datasets,
    [...activities.values()],
    around.worstLag,
    subject.assumptions.sizeBytes,
  );
  const workload = valuesOf('workload', {
    ...facts,
    syncRttMs: facts.tps && reading(waitsMs, `Its commits wait for a copy in another ${spread}.`),
    ...loadReadings(around.runs, waitsMs),
  });
  const targets = Object.fromEntries(
    Object.entries(target.scenarios).map(([scenario, { origin, ...figures }]) => [scenario, figures]),
  );
  return {
    request: {
      ...workload,
      ...site,
      targets,
      reachSeconds: target.minReachSeconds,
      responseSeconds: target.responseSeconds,
    },
    notes,
  };
}
