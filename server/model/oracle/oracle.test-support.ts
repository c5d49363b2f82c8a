// The recovery model worked out the slow way: one moment, one failure and one copy at a time.
// It imports only types, so that a fault in the model can't hide in shared code.
import type { Copy, History, Place, Quorum } from '../facts';
import type { Standing } from '../results';
import type { Scenario } from '../vocabulary';

/** `lost` names what fails. Null is the failure of wherever an unplaced primary may be. */
interface Failure {
  scenario: Scenario;
  lost: string | null;
}

interface Moment {
  at: number;
  copies: Copy[];
  quorums: Quorum[];
  lagOf(...path: string[]): number | undefined;
  readable(copy: Copy): boolean;
}

/** What is left of a copy: every acknowledged write, all but some seconds, or nothing to count on. */
type Remains = 'all' | number | 'nothing';

export interface Verdict {
  /** Infinity where nothing can be counted on. */
  lossSeconds: number;
  guaranteed: boolean;
  /** A failed source's copy would survive, or there is no figure while a source or a sample is missing. */
  doubtful: boolean;
  reachSeconds: number | null;
}

const isPlaceScenario = (scenario: Scenario): scenario is Scenario & keyof Place =>
  ['node', 'zone', 'region', 'cluster'].includes(scenario);
const isPoint = (copy: Copy): boolean => copy.kind === 'snapshot' || copy.kind === 'backup';
const isDamage = ({ scenario }: Failure): boolean => scenario === 'corruption' || scenario === 'ransomware';
const repeatsDamage = ({ kind }: Copy, failure: Failure): boolean =>
  isDamage(failure) && (kind === 'primary' || kind === 'replica');
const during = (span: { from: number; until: number }, at: number): boolean =>
  span.from <= at && at < span.until;

function isHit(place: Place | undefined, { scenario, lost }: Failure): boolean {
  if (!isPlaceScenario(scenario)) return false;
  const name = place?.[scenario];
  return name !== '*' && (name === undefined || lost === null || name === lost);
}

function best(all: Remains[]): Remains {
  if (all.includes('all')) return 'all';
  const figures = all.filter((one) => typeof one === 'number');
  return figures.length > 0 ? Math.min(...figures) : 'nothing';
}

const keepsApart = ({ spreadAcross }: Quorum, { scenario }: Failure): boolean =>
  spreadAcross === scenario || (spreadAcross === 'zone' && scenario === 'node');

/** The primary is the worst member to lose, and then those that are kept apart from it are left. */
const isSpared = (copy: Copy, failure: Failure, { quorums }: Moment): boolean =>
  copy.kind !== 'primary' && quorums.some((one) => keepsApart(one, failure) && one.members.includes(copy.id));

/** Tries every set of members that could have acknowledged the last write: each must keep a holder. */
function quorumHolds(
  quorum: Quorum,
  failure: Failure,
  intact: (id: string, hit?: boolean) => boolean,
): boolean {
  const { members } = quorum;
  const outcomes = keepsApart(quorum, failure)
    ? members.map((victim) => members.filter((id) => intact(id, id === victim ? undefined : false)))
    : [members.filter((id) => intact(id))];
  const size = Math.min(quorum.acks, members.length);
  for (let mask = 0; mask < 2 ** members.length; mask++) {
    const holders = members.filter((_, index) => mask & (1 << index));
    if (holders.length !== size) continue;
    if (!outcomes.every((alive) => holders.some((id) => alive.includes(id)))) return false;
  }
  return true;
}

/** What is left of the disk under a copy, measured against that copy. */
function diskRemains(copy: Copy, failure: Failure, moment: Moment, hit?: boolean): Remains {
  if (!copy.storage) return (hit ?? isHit(copy.place, failure)) ? 'nothing' : 'all';
  const { copies, quorums = [] } = copy.storage;
  const intact = (id: string, forced?: boolean): boolean =>
    copies.some((one) => one.id === id && !(forced ?? isHit(one.place, failure)));
  if (quorums.some((quorum) => quorumHolds(quorum, failure, intact))) return 'all';
  return best(
    copies
      .filter(({ id }) => intact(id))
      .map(({ id, kind }) => (kind === 'primary' ? 'all' : (moment.lagOf(copy.id, id) ?? 'nothing'))),
  );
}

function isWhole(copy: Copy, failure: Failure, moment: Moment, hit?: boolean): boolean {
  return isUsable(copy, failure, moment) && diskRemains(copy, failure, moment, hit) === 'all';
}

/** Whether a copy could be read if its own disk were left. */
function isUsable(copy: Copy, failure: Failure, moment: Moment): boolean {
  const { at, copies } = moment;
  if (copy.partial || !moment.readable(copy)) return false;
  if (isPoint(copy) && (copy.usableFrom === undefined || copy.dataTime === undefined)) return false;
  if (!during({ from: copy.usableFrom ?? -Infinity, until: copy.usableUntil ?? Infinity }, at)) return false;
  if (failure.scenario === 'ransomware' && !(at < (copy.lockedUntil ?? -Infinity))) return false;
  const stands = (other: Copy): boolean => isWhole(other, failure, moment);
  const isBase = (other: Copy): boolean =>
    isPoint(other) && (other.dataTime ?? -Infinity) >= (copy.unbrokenSince ?? Infinity);
  if (copy.needsBase && !copies.some((other) => isBase(other) && stands(other))) return false;
  return (copy.needs ?? []).every((id) => copies.some((other) => other.id === id && stands(other)));
}

function remains(copy: Copy, failure: Failure, moment: Moment): Remains {
  if (repeatsDamage(copy, failure)) return 'nothing';
  if (!isUsable(copy, failure, moment)) return 'nothing';
  const disk = diskRemains(copy, failure, moment, isSpared(copy, failure, moment) ? false : undefined);
  if (copy.kind === 'primary' || disk !== 'all') return disk;
  return isPoint(copy) ? (moment.at - copy.dataTime!) / 1000 : (moment.lagOf(copy.id) ?? 'nothing');
}

function failuresOf(scenario: Scenario, copies: Copy[]): Failure[] {
  if (!isPlaceScenario(scenario)) return [{ scenario, lost: null }];
  const primary = copies.find(({ kind }) => kind === 'primary');
  if (primary?.place?.[scenario] === undefined) return [{ scenario, lost: null }];
  if (scenario === 'cluster') return [{ scenario, lost: 'self' }];
  const names = copies
    .flatMap((copy) => [copy, ...(copy.storage?.copies ?? [])])
    .map(({ place }) => place?.[scenario]);
  return [...new Set([...names, 'one that holds no named copy'])].flatMap((lost) =>
    lost === undefined || lost === '*' ? [] : [{ scenario, lost }],
  );
}

function judgeFailure(failure: Failure, moment: Moment): Omit<Verdict, 'doubtful'> {
  const { at, copies, quorums } = moment;
  const intact = (id: string, hit?: boolean): boolean =>
    copies.some((copy) => copy.id === id && isWhole(copy, failure, moment, hit));
  const damage = isDamage(failure);
  const all = copies.map((copy) => remains(copy, failure, moment));
  const left = !damage && quorums.some((quorum) => quorumHolds(quorum, failure, intact)) ? 'all' : best(all);
  const points = copies.filter((copy, index) => isPoint(copy) && all[index] !== 'nothing');
  return {
    lossSeconds: left === 'all' ? 0 : typeof left === 'number' ? left : Infinity,
    guaranteed: left === 'all',
    reachSeconds:
      damage && points.length > 0 ? Math.max(...points.map((one) => at - one.dataTime!)) / 1000 : null,
  };
}

function lagAt(history: History, path: string[], at: number): number | undefined {
  const series = history.lag.find(({ key }) => key === JSON.stringify(path));
  const points = series?.reports.flatMap((report) => report.points) ?? [];
  const before = points.findLast((point) => point.at <= at);
  const after = points.find((point) => point.at > at);
  if (!before) return undefined;
  if (!after) return before.lagSeconds + (at - before.at) / 1000;
  return (
    before.lagSeconds + ((after.lagSeconds - before.lagSeconds) * (at - before.at)) / (after.at - before.at)
  );
}

/** One verdict for each instance of the scenario in each dataset. None while the agent is silent. */
export function verdicts(history: History, scenario: Scenario, at: number): Verdict[] {
  const contact = history.contacts.find((one) => during(one, at));
  if (!contact) return [];
  const claims = history.facts.filter((fact) => during(fact, at)).map(({ claim }) => claim);
  return claims.flatMap((claim) => {
    if (claim.type !== 'dataset') return [];
    const { id, quorums = [] } = claim.dataset;
    const copies = claims.flatMap((one) => (one.type === 'copy' && one.datasetId === id ? [one.copy] : []));
    const readable = (copy: Copy): boolean => !contact.failures.some(({ name }) => name === copy.source);
    const moment: Moment = {
      at,
      copies,
      quorums: quorums.filter(({ members }) =>
        copies.every((copy) => readable(copy) || !members.includes(copy.id)),
      ),
      lagOf: (...path) => lagAt(history, [id, ...path], at),
      readable,
    };
    return failuresOf(scenario, copies).map((failure) => {
      const verdict = judgeFailure(failure, moment);
      const hidden = (copy: Copy): boolean =>
        !repeatsDamage(copy, failure) &&
        !isWhole(copy, failure, moment) &&
        isWhole(copy, failure, { ...moment, readable: () => true });
      const doubtful =
        contact.failures.length > 0 && (verdict.lossSeconds === Infinity || copies.some(hidden));
      const unmeasured = (copy: Copy): boolean =>
        (copy.kind === 'replica' || copy.kind === 'log') &&
        !repeatsDamage(copy, failure) &&
        isWhole(copy, failure, moment, isSpared(copy, failure, moment) ? false : undefined);
      return {
        ...verdict,
        doubtful: doubtful || (verdict.lossSeconds === Infinity && copies.some(unmeasured)),
      };
    });
  });
}

export function standingOf(all: Verdict[], targetSeconds: number | undefined, before?: Standing): Standing {
  if (targetSeconds === undefined) return 'no-target';
  const misses = all.filter(({ guaranteed, lossSeconds }) =>
    targetSeconds === 0 ? !guaranteed : lossSeconds > targetSeconds,
  );
  const certain = misses.filter(({ doubtful }) => !doubtful);
  const evidenceLost = all.length === 0 || certain.length < misses.length;
  if (certain.some(({ lossSeconds }) => lossSeconds === Infinity)) return 'unprotected';
  if (evidenceLost && before === 'unprotected') return before;
  if (certain.length > 0 || (evidenceLost && before === 'breached')) return 'breached';
  return evidenceLost ? 'unknown' : 'within';
}
