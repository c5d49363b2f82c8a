import { assessScenario } from '../model/assess-scenario';
import { lagKey, type Claim, type Copy, type Dataset } from '../model/facts';
import { outcomesOf } from '../model/outcomes';
import type { ScenarioAssessment, Subject } from '../model/results';
import { sceneReader, type Scene } from '../model/scene';
import type { Assumptions, Target } from '../model/target';
import { judge } from '../model/verdict';
import type { Scenario } from '../model/vocabulary';
import { placeOf, PRIMARY, type BlockType, type Moment, type Pace } from './blocks/block-type';
import type { PlanInputs } from './inputs';
import type { Figures } from './plan-types';

export interface Part {
  type: BlockType;
  pace: Pace;
}

export interface ImaginedDataset extends Dataset {
  copies: (Copy & { lagSeconds?: number })[];
}

/** Any moment would do. Exposure peaks just before the next copy becomes usable. */
const WORST_MOMENT: Moment = { at: Date.UTC(2030, 0), phase: 1 };

/** The dataset that an agent would report if these blocks were running. */
export function imagine(parts: Part[], inputs: PlanInputs, moment: Moment = WORST_MOMENT): ImaginedDataset {
  const { workload, site } = inputs;
  // Where two blocks set up failover, the database's own is the one that acts.
  const ordered = parts.toSorted(
    (a, b) => Number(a.type.slot === 'database') - Number(b.type.slot === 'database'),
  );
  const onCloudDisk = site.disk === 'provider' && !parts.some(({ type }) => type.givesDisk);
  const added = ordered.map(({ type, pace }) => type.facts(pace, moment, onCloudDisk));
  const place = { ...placeOf(0, 'node', inputs), ...(onCloudDisk && { node: '*' }) };
  const restoreBytesPerSecond = workload.restoreMiBPerSecond && workload.restoreMiBPerSecond * 1024 ** 2;
  return {
    id: 'data',
    sizeBytes: workload.sizeGiB * 1024 ** 3,
    copies: [
      Object.assign({ id: PRIMARY, kind: 'primary', place }, ...added.map(({ primary }) => primary)),
      ...added.flatMap(({ copies = [] }) => copies),
    ],
    quorums: added.flatMap(({ quorums = [] }) => quorums),
    schedules: added.flatMap(({ schedules = [] }) => schedules),
    recovery: Object.assign({ restoreBytesPerSecond }, ...added.map(({ recovery }) => recovery)),
  };
}

function subjectOf(
  { copies, ...dataset }: ImaginedDataset,
  inputs: PlanInputs,
  assumptions: Assumptions,
): Subject {
  const { at } = WORST_MOMENT;
  const always = { reporter: 'agent', from: 0, until: Infinity };
  const claims: Claim[] = [
    { type: 'workload', meta: {} },
    { type: 'dataset', dataset },
    ...copies.map((copy): Claim => ({ type: 'copy', datasetId: dataset.id, copy })),
  ];
  const lag = copies.flatMap(({ id, lagSeconds }) =>
    lagSeconds === undefined
      ? []
      : {
          reporter: 'agent',
          key: lagKey(dataset.id, id),
          reports: [{ observedAt: at, intervalSeconds: 30, points: [{ at, lagSeconds }] }],
        },
  );
  const target: Target = {
    tier: null,
    scenarios: Object.fromEntries(
      Object.entries(inputs.targets).map(([scenario, figures]) => [scenario, { ...figures, origin: 'hand' }]),
    ),
    responseSeconds: inputs.responseSeconds,
    minReachSeconds: inputs.reachSeconds,
    faults: [],
  };
  return {
    history: {
      facts: claims.map((claim) => ({ ...always, from: at, claim })),
      contacts: [{ ...always, failures: [] }],
      lag,
      answers: [],
      retiredAt: [],
    },
    targets: { at: () => target, changes: [] },
    assumptions,
  };
}

function sceneOf(subject: Subject): Scene {
  const scene = sceneReader(subject).at(WORST_MOMENT.at);
  if (!scene) throw new Error('An imagined workload always exists.');
  return scene;
}

/** Judges blocks at their worst moment, with the dashboard's own model. */
export function judgeParts(
  parts: Part[],
  inputs: PlanInputs,
  assumptions: Assumptions,
): (scenario: Scenario) => ScenarioAssessment {
  const subject = subjectOf(imagine(parts, inputs), inputs, assumptions);
  const scene = sceneOf(subject);
  return (scenario) => assessScenario(subject, scene, scenario).result;
}

type Glance = Figures & { copyId: string; waitsForPerson: boolean };

const MOST_REMEMBERED = 2000;
const glances = new Map<string, Partial<Record<Scenario, Glance | null>>>();

/** Only the figures, and null where no copy survives. Most blocks look the same on most workloads, so it remembers. */
export function glanceAt(
  parts: Part[],
  inputs: PlanInputs,
  assumptions: Assumptions,
): (scenario: Scenario) => Glance | null {
  const dataset = imagine(parts, inputs);
  const restores = dataset.copies.some(({ kind }) => kind !== 'primary' && kind !== 'replica');
  const key = JSON.stringify([
    restores ? dataset : { ...dataset, sizeBytes: 0 },
    inputs.responseSeconds,
    assumptions,
  ]);
  if (glances.size >= MOST_REMEMBERED) glances.clear();
  const known = glances.get(key) ?? {};
  glances.set(key, known);
  let scene: Scene | undefined;
  return (scenario) => {
    if (known[scenario] !== undefined) return known[scenario];
    scene ??= sceneOf(subjectOf(dataset, inputs, assumptions));
    const { worst, outcomes } = judge(scene, outcomesOf(scene, scenario), undefined, scene.at);
    const winners = outcomes.flatMap(({ readings }) => readings[0]?.option ?? []);
    return (known[scenario] = worst && {
      rpoSeconds: Math.ceil(worst.seconds),
      rtoSeconds: Math.ceil(Math.max(...winners.map(({ rto }) => rto.high))),
      guaranteed: winners.every(({ guaranteed }) => guaranteed),
      copyId: worst.option.held.copy.id,
      waitsForPerson: winners.some(({ rto }) =>
        rto.parts.some(({ name, high }) => name === 'decide' && high > 0),
      ),
    });
  };
}

export function figuresOf({ rpoSeconds, rtoSeconds, guaranteed }: Figures): Figures {
  return { rpoSeconds: rpoSeconds === null ? null : Math.ceil(rpoSeconds), rtoSeconds, guaranteed };
}
