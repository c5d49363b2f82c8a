import { z } from 'zod';
import { importSchema } from '../../benchmarks/context';
import { importOutput } from '../../benchmarks/import-runs';
import { jobManifest, jobRequestSchema } from '../../benchmarks/job-manifest';
import { REFERENCES } from '../../benchmarks/references';
import * as runs from '../../benchmarks/runs';
import { settings } from '../../platform/settings';
import { idSchema, member, router } from '../trpc';

const one = z.object({ id: idSchema });

export const benchmarksRouter = router({
  list: member.input(runs.runQuerySchema).query(({ ctx, input }) => runs.listRuns(ctx.db, input)),
  get: member.input(one).query(({ ctx, input }) => runs.runDetail(ctx.db, input.id)),
  output: member.input(one).query(({ ctx, input }) => runs.rawOutput(ctx.db, input.id)),
  import: member
    .input(importSchema.extend({ base64: z.string() }))
    .mutation(async ({ ctx, input: { base64, ...input } }) => {
      const ids = await importOutput(ctx.db, Buffer.from(base64, 'base64'), input, ctx.now);
      return { runs: await runs.runRows(ctx.db, ids) };
    }),
  update: member
    .input(runs.runChangeSchema.extend(one.shape))
    .mutation(({ ctx, input: { id, ...change } }) => runs.updateRun(ctx.db, id, change)),
  remove: member
    .input(z.object({ ids: runs.runIdsSchema }))
    .mutation(({ ctx, input }) => runs.removeRuns(ctx.db, input.ids)),
  compare: member.input(runs.comparisonQuerySchema).query(({ ctx, input }) => runs.comparison(ctx.db, input)),
  experiments: member.query(({ ctx }) => runs.listExperiments(ctx.db)),
  scaling: member.query(({ ctx }) => runs.listScaling(ctx.db)),
  references: member.query(() => REFERENCES),
  jobManifest: member
    .input(jobRequestSchema)
    .query(({ input }) => jobManifest(input, { url: settings().publicUrl })),
});
