import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assess } from '../assess';
import type { History } from '../facts';
import type { ScenarioAssessment, Standing } from '../results';
import { exposureSegments } from '../timeline';
import { SCENARIOS, type Scenario } from '../vocabulary';
import {
  moments,
  runs,
  subjectOf,
  WINDOW,
  worlds,
  worldsWithRtoTargets,
  type World,
} from './worlds.test-support';

/** Takes something away from `since` on. `pick` chooses which. */
type Loss = (history: History, since: number, pick: number) => History;

const removeCopy: Loss = (history, since, pick) => {
  const spare = history.facts.filter(({ claim }) => claim.type === 'copy' && claim.copy.kind !== 'primary');
  const victim = spare[pick % spare.length];
  const facts = history.facts.map((fact) =>
    fact === victim ? { ...fact, until: Math.min(fact.until, since) } : fact,
  );
  return { ...history, facts: facts.filter(({ from, until }) => from < until) };
};

const failSource: Loss = (history, since, pick) => {
  const name = ['volumes', 'database', 'snapshot', 'backup'][pick % 4]!;
  const contacts = history.contacts.flatMap((contact) => [
    { ...contact, until: Math.min(contact.until, since) },
    { ...contact, from: Math.max(contact.from, since), failures: [...contact.failures, { name }] },
  ]);
  return { ...history, contacts: contacts.filter(({ from, until }) => from < until) };
};

/** Reports still arrive, so the next one settles that no sample came. */
const dropLagSamples: Loss = (history, since, pick) => ({
  ...history,
  lag: history.lag.map((series, index) =>
    index === pick % history.lag.length
      ? { ...series, reports: series.reports.filter(({ observedAt }) => observedAt <= since) }
      : series,
  ),
});

const dropContact: Loss = (history, since) => ({
  ...history,
  contacts: history.contacts
    .filter(({ from }) => from < since)
    .map((contact) => ({ ...contact, until: Math.min(contact.until, since) })),
});

/** A replica that was keeping up shows its last lag until the next report is due. */
const GRACE_MS = 50_000;

const LOSSES: [string, Loss, number][] = [
  ['removing a copy', removeCopy, 0],
  ['failing a source', failSource, 0],
  ['dropping lag samples', dropLagSamples, GRACE_MS],
  ['losing contact', dropContact, 0],
];

const isGood = ({ status }: ScenarioAssessment) => status === 'met' || status === 'at-risk';
const quickest = ({ rtoSeconds, quicker }: ScenarioAssessment) =>
  Math.min(rtoSeconds ?? Infinity, quicker?.rtoSeconds ?? Infinity);
const standingAt = (world: World, scenario: Scenario, at: number): Standing =>
  exposureSegments(subjectOf(world), scenario, WINDOW).find(({ until }) => at < until)!.standing;

describe.each(LOSSES)('%s', (_, lose, grace) => {
  it('never improves RPO, reach or the quickest RTO, and turns nothing green', () => {
    const property = fc.property(
      fc.oneof(worlds, worldsWithRtoTargets),
      moments,
      fc.nat(99),
      (world, at, pick) => {
        const poorer = { ...world, history: lose(world.history, at - grace, pick) };
        const [full, less] = [assess(subjectOf(world), at)!, assess(subjectOf(poorer), at)!];
        for (const scenario of SCENARIOS) {
          const [before, after] = [full.scenarios[scenario], less.scenarios[scenario]];
          expect(after.rpoSeconds ?? Infinity, scenario).toBeGreaterThanOrEqual(
            (before.rpoSeconds ?? Infinity) - 1e-6,
          );
          expect(after.reachSeconds ?? 0, scenario).toBeLessThanOrEqual(before.reachSeconds ?? 0);
          expect(quickest(after), scenario).toBeGreaterThanOrEqual(quickest(before));
          expect(after.guaranteed && !before.guaranteed, scenario).toBe(false);
          expect(isGood(after) && !isGood(before), scenario).toBe(false);
        }
      },
    );
    fc.assert(property, runs(300));
  });

  it('never ends a breach that was under way and would have gone on', () => {
    const property = fc.property(worldsWithRtoTargets, moments, fc.nat(99), (world, since, pick) => {
      const poorer = { ...world, history: lose(world.history, since, pick) };
      for (const scenario of SCENARIOS) {
        const full = exposureSegments(subjectOf(world), scenario, WINDOW);
        const began = since - grace - 1;
        const standing = full.find(({ from, until }) => from <= began && began < until)?.standing;
        if (standing !== 'breached' && standing !== 'unprotected') continue;
        const ends = full.find((one) => one.from > began && one.standing !== standing)?.from ?? WINDOW.until;
        expect([standing, 'unprotected'], scenario).toContain(standingAt(poorer, scenario, ends - 1));
      }
    });
    fc.assert(property, runs(60));
  });
});
