import { isRestorePoint, warning, type Copy, type Finding } from './facts';
import type { DatasetScene } from './scene';

/** The narrowest named place that holds all of some copies. */
function sharedPlace(copies: Copy[]): string | undefined {
  for (const dimension of ['node', 'zone'] as const) {
    const names = new Set(copies.map(({ place }) => place?.[dimension]));
    const [name] = names;
    if (copies.length > 1 && names.size === 1 && name !== undefined && name !== '*')
      return `${dimension} ${name}`;
  }
  return undefined;
}

function crowding(what: string, copies: Copy[], count = copies.length): Finding[] {
  const place = sharedPlace(copies);
  const message = `All ${count} ${what} are in ${place}, so one failure takes them all. Spread them, with anti-affinity or the storage system's placement rules.`;
  return place ? [warning('replicas-together', message)] : [];
}

export function replicaFindings(dataset: DatasetScene): Finding[] {
  const { id, identity, recovery } = dataset;
  const copies = dataset.copies.map((held) => held.copy);
  const primaries = copies.filter(({ kind }) => kind === 'primary');
  const live = copies.filter(({ kind }) => kind === 'primary' || kind === 'replica');
  const quorums = [...dataset.quorums, ...dataset.copies.flatMap((held) => held.copy.storage?.quorums ?? [])];
  // A member on replicated storage is wherever that storage is.
  const findings = [
    ...crowding(
      `members of ${id}`,
      live.length > 1 ? live.flatMap((copy) => copy.storage?.copies ?? copy) : [],
      live.length,
    ),
    ...copies
      .filter((copy) => !isRestorePoint(copy))
      .flatMap((copy) => crowding(`storage replicas of ${copy.id}`, copy.storage?.copies ?? [])),
  ];
  const add = (holds: unknown, finding: Finding): void => void (holds && findings.push(finding));
  add(
    quorums.some((quorum) => quorum.mayFallBack),
    warning('may-fall-back', `Replication of ${id} is synchronous now, but may turn asynchronous by itself.`),
  );
  add(
    quorums.some((quorum) => quorum.floor !== undefined && quorum.floor <= 1),
    warning('floor-of-one', `Writes to ${id} go on even when only one copy is left to take them.`),
  );
  add(
    primaries.length > 1,
    warning(
      'two-primaries',
      `${primaries.map((copy) => copy.label ?? copy.id).join(' and ')} are each a primary of ${id}, and what is written to one is lost to the rest. Stop all but one, and make them standbys again.`,
    ),
  );
  add(identity?.standby && !live.some(({ kind }) => kind === 'primary'), {
    code: 'primary-elsewhere',
    severity: 'info',
    message: `${id} follows a primary that no agent reports. Run an agent beside that primary, and the two are judged as one.`,
  });
  add(
    recovery?.failover?.automatic &&
      live.some(({ kind, byHand }) => kind === 'replica' && !byHand) &&
      !dataset.quorums.some(
        ({ acks, members }) =>
          acks > 1 && live.some((copy) => copy.kind === 'replica' && members.includes(copy.id)),
      ),
    {
      code: 'failover-discards-writes',
      severity: 'info',
      message: `${id} fails over by itself to an asynchronous replica. Even where its volume survives, the last writes are then left on that volume, and are lost when it rejoins. Make one replica synchronous to prevent that.`,
    },
  );
  return findings;
}
