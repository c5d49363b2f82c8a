import fc from 'fast-check';
import { DEFAULT_ASSUMPTIONS } from '../model/target';
import { SCENARIOS } from '../model/vocabulary';
import {
  completeInputs,
  ENGINES,
  INSTALLABLE,
  planRequestSchema,
  PROVIDERS,
  type PlanInputs,
} from './inputs';
import { makePlan } from './plan';
import type { Plan, PlanContext } from './plan-types';
import { STARTER_PRICE_BOOK } from './price-book';

export const CONTEXT: PlanContext = { prices: STARTER_PRICE_BOOK, assumptions: DEFAULT_ASSUMPTIONS };

export const inputsOf = (request: unknown): PlanInputs =>
  completeInputs(planRequestSchema.parse(request)).inputs;

export const planFor = (request: unknown, context: Partial<PlanContext> = {}): Plan =>
  makePlan(inputsOf(request), { ...CONTEXT, ...context });

const target = fc.record({
  rpoSeconds: fc.constantFrom(0, 0, 10, 300, 900, 1800, 3600, 14_400, 93_600),
  rtoSeconds: fc.constantFrom(undefined, undefined, undefined, 120, 600, 3600, 28_800),
});

export const anyInputs: fc.Arbitrary<PlanInputs> = fc
  .record({
    workload: fc.record({
      engine: fc.constantFrom(...ENGINES),
      sizeGiB: fc.constantFrom(1, 50, 200, 5000),
      changeGiBPerDay: fc.constantFrom(0, 2, 20, 400),
      canChangeApplication: fc.boolean(),
      hotRows: fc.constantFrom(undefined, 0, 4),
    }),
    site: fc.record({
      provider: fc.constantFrom(...PROVIDERS),
      zoneRttMs: fc.constantFrom(0.5, 2, 12),
      regionRttMs: fc.constantFrom(8, 30, 120),
      zones: fc.constantFrom(3, 3, 2, 1),
      sitesAreRegions: fc.boolean(),
      installed: fc.subarray([...INSTALLABLE], { maxLength: 2 }),
    }),
    targets: fc.dictionary(fc.constantFrom(...SCENARIOS), target, {
      minKeys: 1,
      maxKeys: 3,
      noNullPrototype: true,
    }),
    reachSeconds: fc.constantFrom(undefined, undefined, 43_200, 7 * 86_400),
  })
  .map(({ site, ...request }) =>
    inputsOf({ ...request, site: { ...site, regionRttMs: Math.max(site.regionRttMs, site.zoneRttMs) } }),
  );
