import { z } from 'zod';
import { assumptionsSchema, loadAssumptions, saveAssumptions } from '../../fleet/assumptions';
import { previewChange, suggestTiers } from '../../fleet/tier-preview';
import { assignmentSchema, rulesSchema, tierDefinitionSchema } from '../../fleet/tier-schema';
import { listTiers, removeTier, saveRules, saveTier } from '../../fleet/tiers';
import { exportSheet } from '../../target-sheets/export-sheet';
import { figuresByHand } from '../../target-sheets/figures-by-hand';
import { importSheet, previewSheet } from '../../target-sheets/import-sheet';
import { idSchema, member, router } from '../trpc';

const tier = z.object({ id: idSchema.optional(), definition: tierDefinitionSchema });
const rules = z.object({ rules: rulesSchema });
const change = z.union([z.object({ tier }), rules, z.object({ assign: assignmentSchema })]);
const sheet = z.object({ base64: z.string() });

export const tiersRouter = router({
  list: member.query(({ ctx }) => listTiers(ctx.db)),
  save: member.input(tier).mutation(({ ctx, input }) => saveTier(ctx.db, input, ctx.edit)),
  remove: member
    .input(z.object({ id: idSchema }))
    .mutation(({ ctx, input }) => removeTier(ctx.db, input.id, ctx.edit)),
  saveRules: member.input(rules).mutation(({ ctx, input }) => saveRules(ctx.db, input.rules, ctx.edit)),
  // It changes nothing, but a selection can be too long for a URL.
  preview: member.input(change).mutation(({ ctx, input }) => previewChange(ctx.db, input, ctx.now)),
  suggest: member.query(({ ctx }) => suggestTiers(ctx.db, ctx.now)),
  figuresByHand: member
    .input(z.object({ id: idSchema }))
    .query(({ ctx, input }) => figuresByHand(ctx.db, input.id)),
  // Not a query, which the browser gives up on sooner than a large fleet may take.
  exportSheet: member.mutation(({ ctx }) => exportSheet(ctx.db, ctx.now)),
  previewSheet: member
    .input(sheet)
    .mutation(({ ctx, input }) => previewSheet(ctx.db, Buffer.from(input.base64, 'base64'), ctx.now)),
  importSheet: member.input(sheet.extend({ fingerprint: z.string() })).mutation(async ({ ctx, input }) => {
    const file = Buffer.from(input.base64, 'base64');
    const { changes } = await importSheet(ctx.db, { file, fingerprint: input.fingerprint }, ctx.edit);
    return { changed: changes.length };
  }),
});

export const assumptionsRouter = router({
  get: member.query(({ ctx }) => loadAssumptions(ctx.db.sql)),
  save: member.input(assumptionsSchema).mutation(({ ctx, input }) => saveAssumptions(ctx.db, input, ctx.now)),
});
