import { z } from 'zod';
import { SCENARIOS } from '../../model/vocabulary';
import { FAMILIES } from '../../planner/plan-types';
import { planFor, requestSchema } from '../../plans/make-plan';
import { route } from './route';

const figure = z.number().nullable();
const words = z.array(z.string());

const optionOut = z.object({
  id: z.string(),
  name: z.string(),
  basis: z.enum(['today', 'addition', 'fresh']),
  picks: z.array(z.enum(['cheapest', 'fewest-changes', 'strongest'])),
  blocks: z.array(
    z.object({
      family: z.enum(FAMILIES),
      product: z.string(),
      name: z.string(),
      synchronous: z.boolean(),
      intervalSeconds: figure,
      retention: figure.describe('How many restore points are kept.'),
      locked: z.boolean(),
    }),
  ),
  meetsTargets: z.boolean(),
  scenarios: z.record(
    z.enum(SCENARIOS),
    z.object({
      rpoSeconds: figure.describe('The worst that it allows. Null where no copy survives.'),
      rtoSeconds: figure,
      guaranteed: z.boolean(),
      meets: z.boolean().nullable().describe('Null with no target.'),
      explanation: z.string(),
    }),
  ),
  monthlyCost: z.number().describe('Without the items in `missingPrices`.'),
  costs: z.array(z.object({ item: z.string(), monthly: figure })),
  missingPrices: words,
  throughputLoss: z
    .object({ low: z.number(), high: z.number(), basis: z.string(), note: z.string() })
    .describe('As a fraction of peak throughput.'),
  expectedYearlyLoss: figure,
  burden: z.object({ parts: words, skills: words, lockIn: words }),
  changes: z.number().describe('Blocks to add or remove, and products to install.'),
});

export const PLAN_ROUTES = [
  route({
    method: 'POST',
    path: '/plans',
    summary: 'Find the cheapest strategy that meets the targets. Nothing is stored',
    access: 'api',
    body: requestSchema,
    response: z.object({
      summary: z.string(),
      recommended: optionOut.nullable(),
      options: z.array(optionOut),
      rejected: z.array(z.object({ name: z.string(), reason: z.string() })),
      binding: z.array(z.object({ scenario: z.enum(SCENARIOS), reason: z.string() })),
      repair: z.string().nullable(),
      excess: z.object({ reason: z.string(), monthlySaving: z.number() }).nullable(),
      currency: z.string(),
      pricesDate: z.string(),
      inputs: z.record(z.string(), z.unknown()).describe('The request, with every value filled in.'),
      origins: z.record(z.string(), z.enum(['given', 'measured', 'assumed'])),
      notes: z.record(z.string(), z.string()).describe('How each measured input was found.'),
    }),
    async handle({ db, body, now }) {
      const { plan, inputs, origins, notes } = await planFor(db, body, now);
      return { ...plan, inputs, origins, notes };
    },
  }),
];
