import { z } from 'zod';
import { storableText } from '../platform/validation';

const text = storableText(200).trim().min(1);
const count = z.coerce.number().int().min(0).max(1e6);

/** What a tool's output can't say about the system under it. */
export const contextSchema = z
  .object({
    storageClass: text,
    replicas: count.describe('Copies of the data, the primary included.'),
    protocol: text.describe('Such as DRBD\'s "C".'),
    synchronousCommit: text,
    snapshots: text.describe('Such as "none" or "every 5 min".'),
    clients: count,
    workloads: count.describe('How many ran side by side. The figures are their total.'),
    rttMs: z.coerce.number().min(0).max(1e6).describe('The round trip to the replica.'),
    link: text.describe('For a round trip: "zone", "region", or what else it crosses.'),
  })
  .partial();
export type RunContext = z.output<typeof contextSchema>;

const grouping = {
  label: text.optional().describe('Runs with one label are repeats of one set-up.'),
  experiment: text.optional().describe('Runs that were made to be compared.'),
  round: count.optional().describe('Runs of one experiment and round are a pair.'),
};

export const importSchema = contextSchema.extend({ workloadId: z.guid().optional(), ...grouping });

/** What `highwater-agent bench` pushes for each run. */
export const agentRunSchema = z.object({
  id: text.describe('Sending it twice changes nothing.'),
  output: z.string().describe("The tool's own output."),
  ranAt: z.iso.datetime({ offset: true }),
  ...grouping,
  baseline: z.boolean().default(false).describe("The experiment's other labels are compared with this one."),
  context: contextSchema.default({}),
  workload: z
    .object({ namespace: storableText(253), kind: storableText(253), name: storableText(253) })
    .optional(),
});
