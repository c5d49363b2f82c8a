import { groupBy } from './collections';
import type { Fact } from './facts';
import { covers, type Instant, type Span } from './vocabulary';

export interface Promotion {
  at: Instant;
  datasetId: string;
  from: string | null;
  to: string | null;
}

/** A change that was seen this soon after one that the system remembers is the same one. */
const SAME_EVENT_MS = 5 * 60_000;

function seenIn(facts: Fact[]): Promotion[] {
  const reigns = facts.flatMap(({ claim, reporter, from, until }) =>
    claim.type === 'copy' && claim.copy.kind === 'primary'
      ? [{ from, until, reporter, datasetId: claim.datasetId, name: claim.copy.label ?? claim.copy.id }]
      : [],
  );
  // A script's name for the primary is no other primary.
  const agents = reigns.filter(({ reporter }) => reporter.startsWith('agent'));
  return [...groupBy(agents.length > 0 ? agents : reigns, ({ datasetId }) => datasetId).values()].flatMap(
    (own) =>
      own.flatMap(({ from: at, datasetId, name }) => {
        const earlier = own.filter((reign) => reign.from < at).sort((a, b) => a.until - b.until || 0);
        const lately = Math.min(at, earlier.at(-1)?.until ?? at);
        const last = earlier.filter((reign) => reign.until >= lately);
        const [before] = last;
        return before && last.every((reign) => reign.name !== name)
          ? [{ at, datasetId, from: before.name, to: name }]
          : [];
      }),
  );
}

/** Each change of primary, oldest first: as reports showed it, and dated by the system's own history where it keeps one. */
export function promotionsIn(facts: Fact[], span: Span): Promotion[] {
  const remembered = new Map<string, Promotion>();
  for (const { claim } of facts) {
    if (claim.type !== 'dataset') continue;
    const { id: datasetId, promotions = [] } = claim.dataset;
    for (const { at, to = null } of promotions)
      remembered.set(`${at} ${datasetId}`, { at, datasetId, from: null, to });
  }
  const all = [...remembered.values()].sort((a, b) => a.at - b.at);
  for (const seen of seenIn(facts)) {
    const same = all.findLast(
      ({ at, datasetId, from, to }) =>
        datasetId === seen.datasetId &&
        from === null &&
        (to ?? seen.to) === seen.to &&
        Math.abs(seen.at - at) < SAME_EVENT_MS,
    );
    if (same) Object.assign(same, { from: seen.from, to: seen.to });
    else all.push(seen);
  }
  return all.filter(({ at }) => covers(span, at)).sort((a, b) => a.at - b.at);
}
