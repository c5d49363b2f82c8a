import { isRestorePoint, type Copy, type Quorum } from './facts';
import { rewindsData, strikes, struckIds, voterId, type Failure } from './failure';
import type { DatasetScene, HeldCopy } from './scene';
import type { Instant } from './vocabulary';

export interface Survival {
  /** Why the copy is destroyed. */
  lost: string | null;
  /** Why it, or something that it needs, rests on evidence that can't be trusted. */
  doubt: string | null;
}

const NEEDS_ITSELF: Survival = { lost: 'it needs itself', doubt: null };

/** Zero is certain only if a failure destroys fewer members than a write must reach. */
export function quorumHolds(quorum: Quorum, copies: Copy[], survives: (id: string) => boolean): boolean {
  const members = membersOf(quorum, copies);
  // What a second primary takes reaches none of these members.
  if ([...leadersOf(copies)].some((id) => !members.includes(id) && !survives(id))) return false;
  return members.filter((id) => !survives(id)).length < Math.min(quorum.acks, members.length);
}

/** `acks` counts the primary, so it is a member even where the report leaves it out. */
function membersOf({ members }: Quorum, copies: Copy[]): string[] {
  const leaders = leadersOf(copies);
  return [...new Set(members.some((id) => leaders.has(id)) ? members : [...leaders, ...members])];
}

const leadersOf = (copies: Copy[]): Set<string> =>
  new Set(copies.filter((copy) => copy.kind === 'primary').map((copy) => copy.id));

/** The storage replicas under a copy that outlive a failure, and whether they hold every write. */
export function storageAfter(failure: Failure, copy: Copy): { survivors: Copy[]; whole: boolean } {
  const { copies = [], quorums = [] } = copy.storage ?? {};
  const leaders = leadersOf(copies);
  const struck = struckIds(failure, copies, quorums, leaders);
  const survivors = copies.filter((replica) => !struck.has(replica.id));
  const survives = (id: string): boolean => survivors.some((replica) => replica.id === id);
  const untouched = struck.size === 0 && copies.some(({ kind }) => kind === 'replica');
  const led = leaders.size > 0 && [...leaders].every(survives);
  return {
    survivors,
    whole: untouched || led || quorums.some((quorum) => quorumHolds(quorum, copies, survives)),
  };
}

/** Whether a failure leaves fewer members than some quorum needs to take writes. */
function fallsBelowFloor(failure: Failure, copies: Copy[], quorums: Quorum[], down: string[]): boolean {
  return quorums.some((quorum) => {
    if (!quorum.floor) return false;
    const struck = struckIds(failure, copies, [quorum], leadersOf(copies));
    const left = membersOf(quorum, copies).filter((id) => !struck.has(id) && !down.includes(id));
    return left.length < quorum.floor;
  });
}

/** Whether those that are left can elect a successor and take writes. Null where no voters are named. */
export function hasMajority(
  failure: Failure,
  copies: Copy[],
  quorums: Quorum[],
  down: string[] = [],
): boolean | null {
  if (fallsBelowFloor(failure, copies, quorums, down)) return false;
  const voting = quorums.filter((quorum) => quorum.voters?.length);
  if (voting.length === 0) return null;
  return voting.every((quorum) => {
    const voters = (quorum.voters ?? []).map((voter) => {
      const id = voterId(voter);
      const copy = copies.find((candidate) => candidate.id === id);
      return { id, place: (typeof voter === 'string' ? undefined : voter.place) ?? copy?.place };
    });
    const struck = struckIds(failure, voters, [quorum], leadersOf(copies));
    return voters.filter(({ id }) => !struck.has(id) && !down.includes(id)).length * 2 > voters.length;
  });
}

/** Applies one failure to a dataset's copies. A copy dies with what it needs. */
export function survivalOf(
  dataset: DatasetScene,
  failure: Failure,
  at: Instant,
): (held: HeldCopy) => Survival {
  const copies = dataset.copies.map((held) => held.copy);
  const struck = struckIds(failure, copies, dataset.quorums, leadersOf(copies));
  const known = new Map<HeldCopy, Survival>();
  let byId: Map<string, HeldCopy> | undefined;
  const find = (id: string): HeldCopy | undefined =>
    (byId ??= new Map(dataset.copies.map((held) => [held.copy.id, held]))).get(id);
  const basesOf = (copy: Copy): HeldCopy[] => {
    const locked = failure.scenario === 'ransomware' ? copy.lockSeconds : undefined;
    const oldest = at - Math.min(copy.reachSeconds ?? Infinity, locked ?? Infinity) * 1000;
    return copy.needsBase
      ? dataset.copies.filter((held) => isBaseFor(copy, held) && (held.copy.dataTime ?? 0) > oldest)
      : [];
  };

  function ownLoss(copy: Copy): string | null {
    if (failure.scenario === 'ransomware') {
      return (copy.lockedUntil ?? -Infinity) > at
        ? null
        : 'it is under no lock, so an attacker can delete it';
    }
    if (!failure.dimension) return null;
    if (copy.storage) return storageAfter(failure, copy).whole ? null : 'its storage loses too many replicas';
    if (!struck.has(copy.id)) return null;
    if (strikes(failure, copy.place) === 'yes') return `it is in the same ${failure.dimension}`;
    return copy.place?.[failure.dimension] === undefined
      ? `its ${failure.dimension} is not known`
      : `the primary's ${failure.dimension} is not known, so it may be the same`;
  }

  function judge({ copy, doubt }: HeldCopy): Survival {
    const lost = ownLoss(copy);
    if (lost) return { lost, doubt };
    for (const id of copy.needs ?? []) {
      const need = find(id);
      if (!need || need.unusable) return { lost: `it needs ${id}, which is not available`, doubt };
      const fate = survival(need);
      if (fate.lost) return { lost: `it needs ${need.copy.label ?? id}, which is lost`, doubt };
      doubt ??= fate.doubt;
    }
    if (!copy.needsBase) return { lost: null, doubt };
    if (copy.unbrokenSince === undefined) return { lost: 'it is not known to be unbroken', doubt };
    const bases = basesOf(copy)
      .map(survival)
      .filter((base) => !base.lost);
    if (bases.length === 0)
      return {
        lost: copy.reachSeconds
          ? 'it does not reach back to any restore point that survives'
          : 'no base backup survives to replay it onto',
        doubt,
      };
    return {
      lost: null,
      doubt: doubt ?? (bases.every((base) => base.doubt) ? (bases[0]?.doubt ?? null) : null),
    };
  }

  function survival(held: HeldCopy): Survival {
    // Most copies rest on nothing, and this is the model's hottest path.
    if (!held.copy.needs?.length && !held.copy.needsBase) return judge(held);
    return known.get(held) ?? judgeChain(held);
  }

  /** Judges what a copy rests on first, without recursion, as a chain of increments may be thousands long. */
  function judgeChain(wanted: HeldCopy): Survival {
    const path: [HeldCopy, HeldCopy[]][] = [];
    const enter = (held: HeldCopy): void => {
      if (known.has(held)) return;
      known.set(held, NEEDS_ITSELF);
      const { copy } = held;
      path.push([held, [...(copy.needs ?? []).flatMap((id) => find(id) ?? []), ...basesOf(copy)]]);
    };
    enter(wanted);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const [held, waiting] = step;
      const next = waiting.pop();
      if (next) enter(next);
      else {
        known.set(held, judge(held));
        path.pop();
      }
    }
    return known.get(wanted) ?? NEEDS_ITSELF;
  }
  return survival;
}

export function isBaseFor(log: Copy, { copy, unusable }: HeldCopy): boolean {
  const recentEnough = (copy.dataTime ?? -Infinity) >= (log.unbrokenSince ?? Infinity);
  return isRestorePoint(copy) && !unusable && copy.consistency !== 'none' && recentEnough;
}

/** A replica repeats whatever damage is done to the primary, unless it applies changes late. */
export function repeatsDamage(copy: Copy, failure: Failure): boolean {
  const mirrors = copy.kind === 'primary' || (copy.kind === 'replica' && !copy.delaySeconds);
  return rewindsData(failure.scenario) && mirrors;
}
