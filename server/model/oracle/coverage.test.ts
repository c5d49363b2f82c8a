import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assess } from '../assess';
import type { Copy, History, Quorum } from '../facts';
import { SCENARIOS, STATUSES } from '../vocabulary';
import { verdicts } from './oracle.test-support';
import { moments, runs, subjectOf, worlds, worldsWithRtoTargets } from './worlds.test-support';

const cases = fc.sample(fc.tuple(fc.oneof(worlds, worldsWithRtoTargets), moments), {
  seed: runs(1).seed,
  numRuns: 400,
  unbiased: true,
});

const copiesOf = (history: History): Copy[] =>
  history.facts.flatMap(({ claim }) => (claim.type === 'copy' ? [claim.copy] : []));
const databaseQuorums = (history: History): Quorum[] =>
  history.facts.flatMap(({ claim }) => (claim.type === 'dataset' ? (claim.dataset.quorums ?? []) : []));
const storageQuorums = (history: History): Quorum[] =>
  copiesOf(history).flatMap(({ storage }) => storage?.quorums ?? []);
const erase = (key: keyof Copy) => (history: History) =>
  copiesOf(history).forEach((copy) => delete copy[key]);

/** Each takes one thing out of a world. Where the verdict changes, that thing decided it. */
const ERASURES: Record<string, (history: History) => void> = {
  needs: erase('needs'),
  'a base for the log': erase('needsBase'),
  'a lock': erase('lockedUntil'),
  expiry: erase('usableUntil'),
  'a partial copy': erase('partial'),
  'replicated storage': erase('storage'),
  "a database's quorum": (history) => databaseQuorums(history).forEach((quorum) => (quorum.acks = 1)),
  "a volume's quorum": (history) => storageQuorums(history).forEach((quorum) => (quorum.acks = 1)),
  spreadAcross: (history) =>
    [...databaseQuorums(history), ...storageQuorums(history)].forEach((quorum) => delete quorum.spreadAcross),
  'an unknown place': (history) =>
    copiesOf(history).forEach((copy) => {
      const elsewhere = `elsewhere-${copy.id}`;
      copy.place = { node: elsewhere, zone: elsewhere, region: elsewhere, cluster: 'self', ...copy.place };
    }),
  lag: (history) => (history.lag = []),
  "a volume's lag": (history) => (history.lag = history.lag.filter(({ key }) => !key.includes('disk'))),
  'a failed source': (history) => history.contacts.forEach((contact) => (contact.failures = [])),
  silence: (history) => history.contacts.push({ reporter: 'agent', from: 0, until: Infinity, failures: [] }),
};

describe('the generated worlds', () => {
  it.each(Object.entries(ERASURES))('include several that are decided by %s', (_, remove) => {
    const outcome = (history: History, at: number) =>
      JSON.stringify(
        SCENARIOS.map((scenario) => [
          ...new Set(verdicts(history, scenario, at).map((one) => JSON.stringify(one))),
        ]),
      );
    const decided = cases.filter(([{ history }, at]) => {
      const without = structuredClone(history);
      remove(without);
      return outcome(without, at) !== outcome(history, at);
    });
    expect(decided.length).toBeGreaterThanOrEqual(5);
  });

  it.each(STATUSES)('include several with the status %s', (status) => {
    const matching = cases.filter(([world, at]) =>
      Object.values(assess(subjectOf(world), at)!.scenarios).some((one) => one.status === status),
    );
    expect(matching.length).toBeGreaterThanOrEqual(5);
  });
});
