import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Scenario } from '../model/vocabulary';
import { atPace, meets, scenariosOf } from './candidates';
import { makePlan } from './plan';
import { anyInputs, CONTEXT } from './plans.test-support';
import { canJoin, fitsDisk, strategyOf } from './search';
import { cheapestFor, cheapestStrategies, solverFor } from './solver';
import { EVEN_INTERVALS, paceAt, whyTooOften } from './pacing';

const RUNS = { seed: 4, numRuns: 150 };

test('no option breaks a rule of the model or of a provider', () => {
  fc.assert(
    fc.property(anyInputs, (inputs) => {
      const { options, recommended, rejected, binding } = makePlan(inputs, CONTEXT);
      expect(binding.length > 0).toBe(recommended === null);
      for (const { reason } of rejected) expect(reason).toMatch(/^[A-Z].*\.$/);
      for (const { blocks, scenarios, meetsTargets } of options) {
        if (scenarios.corruption.rpoSeconds !== null)
          expect(blocks.some(({ family }) => !family.endsWith('replication'))).toBe(true);
        if (scenarios.ransomware.rpoSeconds !== null) expect(blocks.some(({ locked }) => locked)).toBe(true);
        if (!inputs.workload.canChangeApplication)
          expect(blocks.map(({ family }) => family)).not.toContain('log-first');
        for (const { product, intervalSeconds } of blocks) {
          if (product === 'Google standard snapshots') expect(intervalSeconds).toBeGreaterThanOrEqual(600);
        }
        expect(meetsTargets).toBe(recommended !== null);
        if (meetsTargets)
          for (const scenario of scenariosOf(inputs.targets))
            expect(meets(scenarios[scenario], inputs.targets[scenario])).toBe(true);
      }
    }),
    RUNS,
  );
});

test('a looser target never costs more', () => {
  fc.assert(
    fc.property(
      anyInputs,
      fc.nat(),
      fc.constantFrom('rpoSeconds', 'rtoSeconds'),
      fc.constantFrom(1, 200, 3000, 90_000),
      (inputs, choice, key, more) => {
        const tight = makePlan(inputs, CONTEXT).recommended;
        if (!tight) return;
        const scenario = Object.keys(inputs.targets)[choice % Object.keys(inputs.targets).length] as Scenario;
        const target = inputs.targets[scenario]!;
        const targets = { ...inputs.targets, [scenario]: { ...target, [key]: (target[key] ?? 1e8) + more } };
        const loose = makePlan({ ...inputs, targets }, CONTEXT).recommended!;
        // A price that is missing may be any amount.
        if (tight.missingPrices.length > loose.missingPrices.length) return;
        expect(loose.missingPrices.length).toBe(tight.missingPrices.length);
        expect(loose.monthlyCost).toBeLessThanOrEqual(tight.monthlyCost);
      },
    ),
    RUNS,
  );
});

test('dropping a target never costs more, nor leaves no answer', () => {
  fc.assert(
    fc.property(anyInputs, (inputs) => {
      const solver = solverFor(inputs, CONTEXT);
      const all = cheapestFor(solver, inputs.targets);
      if (!all || all.unpriced) return;
      for (const scenario of scenariosOf(inputs.targets)) {
        const alone = cheapestFor(solver, { [scenario]: inputs.targets[scenario] });
        expect(alone?.cost).toBeLessThanOrEqual(all.cost + 0.01);
      }
    }),
    RUNS,
  );
});

test("the fleet view's short search finds the price that the whole one does", () => {
  fc.assert(
    fc.property(anyInputs, (inputs) => {
      const whole = cheapestFor(solverFor(inputs, CONTEXT), inputs.targets);
      expect(cheapestStrategies(inputs, CONTEXT)[0]?.cost.toFixed(2)).toBe(whole?.cost.toFixed(2));
    }),
    RUNS,
  );
});

test('a longer round trip never predicts more throughput', () => {
  fc.assert(
    fc.property(anyInputs, fc.constantFrom(0.1, 3, 50), (inputs, more) => {
      const site = {
        ...inputs.site,
        zoneRttMs: inputs.site.zoneRttMs + more,
        regionRttMs: inputs.site.regionRttMs + more,
      };
      const [near, far] = [inputs, { ...inputs, site }].map((each) => solverFor(each, CONTEXT).trials);
      near.forEach(({ type, pacing: { tightest } }, index) => {
        if (!tightest) return;
        const [before, after] = [type.loss(tightest), far[index].type.loss(tightest)];
        expect(after.low).toBeGreaterThanOrEqual(before.low);
        expect(after.high).toBeGreaterThanOrEqual(before.high);
      });
    }),
    { ...RUNS, numRuns: 40 },
  );
});

test('no one or two blocks, at any even interval, are cheaper than what the search finds', () => {
  fc.assert(
    fc.property(anyInputs, (inputs) => {
      const solver = solverFor(inputs, CONTEXT);
      const { fresh } = solver;
      const all = solver.trials.flatMap((trial) => {
        const { type, pacing } = trial;
        if (type.refusal || !pacing.tightest) return [];
        const allowed = EVEN_INTERVALS.filter(
          (step) =>
            type.cadence &&
            step <= (type.cadence.mostSeconds ?? Infinity) &&
            !whyTooOften(type, type.cadence, step, inputs),
        );
        return (type.cadence ? allowed.map((step) => paceAt(type, step, inputs)) : [pacing.tightest]).map(
          (pace) => atPace(trial, pace),
        );
      });
      const found = cheapestFor(solver, inputs.targets);
      const bound = found && !found.unpriced ? found.cost - 0.011 - fresh.costs[0].monthly! : Infinity;
      const sets = all.flatMap((one, index) => [
        [one],
        ...all
          .slice(index + 1)
          .filter((other) => canJoin(fresh, [one], other))
          .map((other) => [one, other]),
      ]);
      const cheaper = sets
        .filter(
          (parts) =>
            parts.reduce((sum, { cost, unpriced }) => sum + (unpriced ? Infinity : cost), 0) < bound &&
            fitsDisk(fresh, parts),
        )
        .filter((parts) => !fresh.needsSlot || parts.some(({ type }) => type.slot === fresh.needsSlot))
        .map((parts) => strategyOf(fresh, parts, inputs.targets))
        .filter(({ figures }) =>
          scenariosOf(inputs.targets).every((scenario) => meets(figures[scenario], inputs.targets[scenario])),
        );
      expect(cheaper.map(({ parts }) => parts.map(({ type }) => type.name))).toEqual([]);
    }),
    { ...RUNS, numRuns: RUNS.numRuns / 5 },
  );
});
