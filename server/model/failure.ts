import type { Copy, Place, Quorum } from './facts';
import type { Scenario } from './vocabulary';

export type Dimension = Exclude<keyof Place, `${string}Varies`>;

/** One instance of a scenario. */
export interface Failure {
  scenario: Scenario;
  dimension?: Dimension;
  /** The place that is lost. Without one, only what has no known place is. */
  name?: string;
  /** The primary's place is unknown, so no named place can be told apart from it. */
  everyName?: boolean;
}

export const rewindsData = (scenario: Scenario): boolean =>
  scenario === 'corruption' || scenario === 'ransomware';

export function failuresOf(scenario: Scenario, copies: Copy[], quorums: Quorum[]): Failure[] {
  if (scenario === 'pod' || scenario === 'corruption' || scenario === 'ransomware') return [{ scenario }];
  const dimension = scenario;
  const primaries = copies.filter((copy) => copy.kind === 'primary');
  if (primaries.length === 0 || primaries.some((primary) => isUnplaced(primary, dimension)))
    return [{ scenario, dimension, everyName: true }];
  const names = new Set<string | undefined>();
  const gather = (members: Copy[], groups: Quorum[] = []): void => {
    for (const { place, storage } of members) {
      names.add(place?.[dimension]);
      if (storage) gather(storage.copies, storage.quorums);
    }
    for (const voter of groups.flatMap((quorum) => quorum.voters ?? [])) {
      if (typeof voter !== 'string') names.add(voter.place?.[dimension]);
    }
  };
  gather(copies, quorums);
  const named = [...names].filter((name) => name !== undefined && name !== '*').sort();
  if (named.length === 0) return [{ scenario, dimension }];
  return named.map((name) => ({ scenario, dimension, name }));
}

function isUnplaced({ place, storage }: Copy, dimension: Dimension): boolean {
  if (!storage) return place?.[dimension] === undefined;
  // Storage with no primary of its own is placed by the copy above it, or by all of its replicas.
  const leaderless = storage.copies.every((copy) => copy.kind !== 'primary');
  const anyReplica = leaderless && place?.[dimension] === undefined;
  return storage.copies.some(
    (copy) => (anyReplica || copy.kind === 'primary') && isUnplaced(copy, dimension),
  );
}

/** `perhaps` is a place that can't be told apart from the one that is lost. */
export function strikes(failure: Failure, place: Place | undefined): 'yes' | 'perhaps' | 'no' {
  if (!failure.dimension) return 'no';
  const name = place?.[failure.dimension];
  if (name === '*') return 'no';
  if (name === undefined || failure.everyName) return 'perhaps';
  return name === failure.name ? 'yes' : 'no';
}

/** The ids that a failure destroys by their place alone, given what each quorum keeps apart. */
export function struckIds(
  failure: Failure,
  members: Pick<Copy, 'id' | 'place'>[],
  quorums: Quorum[],
  leaders: Set<string>,
): Set<string> {
  const struck = members.filter((member) => strikes(failure, member.place) !== 'no');
  const ids = new Set(struck.map((member) => member.id));
  const victims = new Set<string>();
  for (const quorum of quorums) {
    const apart =
      failure.dimension === 'node' ? quorum.spreadAcross : quorum.spreadAcross === failure.dimension;
    if (!apart || !failure.dimension) continue;
    const group = new Set([...quorum.members, ...(quorum.voters ?? []).map(voterId)]);
    const inside = struck.filter((member) => group.has(member.id));
    const uncertain = inside.filter((member) => strikes(failure, member.place) === 'perhaps');
    // At most one of them is in the lost place, and the primary is the worst one to lose.
    const victim = uncertain.find((member) => leaders.has(member.id)) ?? uncertain[0];
    if (victim && uncertain.length === inside.length) victims.add(victim.id);
    for (const member of uncertain) ids.delete(member.id);
  }
  return new Set([...ids, ...victims]);
}

export const voterId = (voter: NonNullable<Quorum['voters']>[number]): string =>
  typeof voter === 'string' ? voter : voter.id;

export function describeFailure({ scenario, dimension, name }: Failure): string {
  if (scenario === 'corruption') return 'the data is corrupted';
  if (scenario === 'ransomware') return 'ransomware strikes';
  if (!dimension || name === 'self') return `the ${scenario} is lost`;
  return name === undefined ? `its ${dimension} is lost` : `${dimension} ${name} is lost`;
}
