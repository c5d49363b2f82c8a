import { groupBy } from '../model/collections';
import { isRestorePoint, type Copy, type Place } from '../model/facts';
import type { ScenarioAssessment } from '../model/results';
import { sceneReader, type DatasetScene } from '../model/scene';
import { scenariosOf } from '../planner/candidates';
import type { PlanInputs } from '../planner/inputs';
import type { Block, Figures, Option, Spread } from '../planner/plan-types';
import { copiesOf } from './fact-readings';
import type { Monitored } from './make-plan';
import { declaredSeconds, observedSeconds, seriesKey } from './series';
import type { Outcome } from './views';

/** Schedules drift, so an interval this much longer than planned still counts as the planned one. */
const DRIFT = 1.1;

/** One protection that a dataset has. */
interface Protection {
  kind: Copy['kind'] | 'storage';
  synchronous: boolean;
  /** How far from the primary it is. */
  reach: Spread;
  locked: boolean;
  /** Of a series, to the minute. */
  minutes?: number;
}

const SPREADS: Spread[] = ['node', 'zone', 'region'];

function reachOf(home: Place = {}, place: Place = {}): Spread {
  const apart = (key: Spread): boolean =>
    place[key] === '*' || (place[key] !== undefined && home[key] !== undefined && place[key] !== home[key]);
  return SPREADS.findLast(apart) ?? 'node';
}

function protectionsOf(dataset: DatasetScene): Protection[] {
  const [primary] = copiesOf([dataset], 'primary');
  const home = primary?.place;
  const waits = (id: string, quorums = dataset.quorums): boolean =>
    quorums.some(({ acks, members }) => acks > 1 && members.includes(id));
  const { copies: disks = [], quorums: diskQuorums = [] } = primary?.storage ?? {};
  const spreadAcross = diskQuorums.find((quorum) => quorum.spreadAcross === 'zone')?.spreadAcross;
  const usable = dataset.copies.filter(({ unusable }) => !unusable).map(({ copy }) => copy);
  const live = (kind: Protection['kind'], synchronous: boolean, reach: Spread): Protection => ({
    kind,
    synchronous,
    reach,
    locked: false,
  });
  return [
    ...(home?.zone === '*' ? [live('storage', true, 'zone')] : []),
    ...disks.map(({ id, place }) => {
      const reach = reachOf(home, place);
      return live('storage', waits(id, diskQuorums), reach === 'node' ? (spreadAcross ?? reach) : reach);
    }),
    ...usable
      .filter(({ kind }) => kind === 'replica' || kind === 'log')
      .map(({ id, kind, place }) => live(kind, waits(id), reachOf(home, place))),
    ...[...groupBy(usable.filter(isRestorePoint), seriesKey)].flatMap(([key, copies]): Protection[] => {
      const [newest] = copies.sort((a, b) => (b.dataTime ?? 0) - (a.dataTime ?? 0));
      const seconds =
        declaredSeconds(dataset.schedules, key) ??
        observedSeconds(copies.flatMap(({ dataTime }) => dataTime ?? []));
      if (!newest || seconds === undefined) return [];
      return [
        {
          ...live(newest.kind, false, reachOf(home, newest.place)),
          locked: newest.lockedUntil !== undefined,
          minutes: Math.round(seconds / 60),
        },
      ];
    }),
  ];
}

function protectionsNow({ subject, assessment }: Monitored): Protection[][] {
  return (sceneReader(subject).at(assessment.at)?.datasets ?? []).map(protectionsOf);
}

/** Changes when protection is added, removed or rescheduled, and not when a copy is made. */
export function setUpOf(monitored: Monitored): string {
  return JSON.stringify(
    protectionsNow(monitored).map((own) => own.map((each) => JSON.stringify(each)).sort()),
  );
}

function kindsOf({ family, recipe, synchronous }: Block): Protection['kind'][] {
  if (family === 'log-first' || recipe.kind === 'wal-archive') return ['log'];
  if (family === 'database-replication') return ['replica'];
  // A mirror of a volume is reported as a replica by some sources.
  if (family === 'storage-replication') return synchronous ? ['storage'] : ['storage', 'replica'];
  return recipe.kind === 'export' ? ['backup'] : ['snapshot', 'backup'];
}

function reachNeeded({ recipe }: Block): Spread {
  if ('spread' in recipe) return recipe.spread;
  if (recipe.kind === 'regional-disk') return 'zone';
  const far =
    recipe.kind === 'xcluster' ||
    ('otherRegion' in recipe && recipe.otherRegion) ||
    ('where' in recipe && recipe.where === 'other-region');
  return far ? 'region' : 'node';
}

/** Products can't be told apart by their copies, so anything that does the block's job counts. */
function doesTheJob(protection: Protection, block: Block): boolean {
  const { kind, synchronous, reach, locked, minutes } = protection;
  return (
    kindsOf(block).includes(kind) &&
    (synchronous || !block.synchronous || kind === 'log') &&
    (locked || !block.locked || kind === 'log') &&
    SPREADS.indexOf(reach) >= SPREADS.indexOf(reachNeeded(block)) &&
    (minutes ?? 0) <= Math.ceil(((block.intervalSeconds ?? Infinity) * DRIFT) / 60)
  );
}

function holds(predicted: Figures, measured: ScenarioAssessment): boolean | null {
  if (measured.status === 'unknown' || predicted.rpoSeconds === null) return null;
  if (measured.rpoSeconds === null || (predicted.guaranteed && !measured.guaranteed)) return false;
  return (
    Math.max(measured.rpoSeconds, measured.designedRpoSeconds ?? 0) <= predicted.rpoSeconds &&
    (measured.rtoSeconds ?? Infinity) <= (predicted.rtoSeconds ?? Infinity)
  );
}

/** A saved option beside the workload as it now is. `setUp` is from `setUpOf`, when the plan was saved. */
export function outcomeOf(
  saved: { option: Option; inputs: PlanInputs; setUp: string },
  monitored: Monitored | undefined,
): Outcome {
  if (!monitored || monitored.assessment.vanishedAt !== null) return { state: 'gone', awaited: [], rows: [] };
  const { option, inputs, setUp } = saved;
  const datasets = protectionsNow(monitored);
  const added = option.blocks.filter(({ recipe }) => recipe.kind !== 'existing');
  const lacking = added.filter(
    (block) => !datasets.every((own) => own.some((each) => doesTheJob(each, block))),
  );
  // What ran before may do the job of a plan that relaxes it.
  const untouched = option.basis !== 'today' && setUpOf(monitored) === setUp;
  if (lacking.length > 0 || untouched) {
    return {
      state: 'waiting',
      awaited: (lacking.length > 0 ? lacking : added).map(({ name }) => name),
      rows: [],
    };
  }
  const figuresIn = ({ rpoSeconds, rtoSeconds, guaranteed }: Figures): Figures => ({
    rpoSeconds,
    rtoSeconds,
    guaranteed,
  });
  const rows = scenariosOf(inputs.targets).map((scenario) => {
    const [predicted, now] = [
      figuresIn(option.scenarios[scenario]),
      monitored.assessment.scenarios[scenario],
    ];
    const measured = { ...figuresIn(now), designedRpoSeconds: now.designedRpoSeconds, status: now.status };
    return { scenario, predicted, measured, holds: holds(predicted, now) };
  });
  return { state: 'in-place', awaited: [], rows };
}
