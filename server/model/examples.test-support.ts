import { assess } from './assess';
import {
  lagKey,
  type Claim,
  type Copy,
  type Dataset,
  type History,
  type Place,
  type WorkloadMeta,
} from './facts';
import { resolveTarget } from './resolve-target';
import type { Assessment, Carried, Subject } from './results';
import { DEFAULT_ASSUMPTIONS, type TierDefinition } from './target';
import type { Instant } from './vocabulary';

export const NOW = Date.parse('2026-03-02T10:00:00Z');
export const minutes = (fromNow: number): Instant => NOW + fromNow * 60_000;
const LONG_AGO = minutes(-100_000);

export const inZone = (zone: string): Place => ({ node: `node-${zone}`, zone, region: 'r', cluster: 'self' });
export const OFFSITE: Place = { node: '*', zone: '*', region: '*', cluster: '*' };
export const primary: Copy = { id: 'primary', kind: 'primary', source: 'db', place: inZone('a') };

export function replica(zone: string, extra: Partial<Copy> = {}): Copy {
  return { id: `in-${zone}`, kind: 'replica', source: 'db', place: inZone(zone), ...extra };
}

/** Usable as soon as it is cut. */
export function backup(minutesAgo: number, extra: Partial<Copy> = {}): Copy {
  const cut = minutes(-minutesAgo);
  const id = `backup-${minutesAgo}`;
  return { id, kind: 'backup', source: 'backups', place: OFFSITE, dataTime: cut, usableFrom: cut, ...extra };
}

export interface Example extends Omit<Dataset, 'id'> {
  copies: Copy[];
  /** Seconds of lag by copy id, measured at NOW. */
  lag?: Record<string, number>;
  targets?: TierDefinition['targets'];
  tier?: Partial<TierDefinition>;
  meta?: WorkloadMeta;
  /** Replaces the defaults, in which the agent is in contact throughout. */
  history?: Partial<History>;
}

/** A workload with one dataset. */
export function example({
  copies,
  lag = {},
  targets,
  tier,
  meta = {},
  history,
  ...dataset
}: Example): Subject {
  const claims: Claim[] = [
    { type: 'workload', meta },
    { type: 'dataset', dataset: { id: 'data', ...dataset } },
    ...copies.map((copy): Claim => ({ type: 'copy', datasetId: 'data', copy })),
  ];
  const firstSeen = (claim: Claim): Instant =>
    Math.min(NOW, (claim.type === 'copy' && claim.copy.dataTime) || LONG_AGO);
  const byHand = targets && {
    name: 't',
    description: '',
    objective: 0.99,
    responseSeconds: 600,
    targets,
    ...tier,
  };
  const reporter = 'agent';
  return {
    history: {
      facts: claims.map((claim) => ({ reporter, from: firstSeen(claim), until: Infinity, claim })),
      contacts: [{ reporter, from: LONG_AGO, until: minutes(100_000), failures: [] }],
      lag: Object.entries(lag).map(([id, lagSeconds]) => ({
        reporter,
        key: lagKey('data', id),
        reports: [{ observedAt: NOW, intervalSeconds: 30, points: [{ at: NOW, lagSeconds }] }],
      })),
      answers: [],
      retiredAt: [],
      ...history,
    },
    targets: { at: (current) => resolveTarget(current, { tiers: [], byHand }), changes: [] },
    assumptions: DEFAULT_ASSUMPTIONS,
  };
}

export function judged(given: Example, at = NOW, carried?: Carried): Assessment {
  return assess(example(given), at, carried)!;
}
