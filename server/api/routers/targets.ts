import { z } from 'zod';
import { assumptionsSchema, loadAssumptions, saveAssumptions } from '../../fleet/assumptions';
import { previewChange, suggestTiers } from '../../fleet/tier-preview';
import { assignmentSchema, rulesSchema, tierDefinitionSchema } from '../../fleet/tier-schema';
import { listTiers, removeTier, saveRules, saveTier } from '../../fleet/tiers';
import { idSchema, member, router } from '../trpc';

const tier = z.object({ id: idSchema.optional(), definition: tierDefinitionSchema });
const rules = z.object({ rules: rulesSchema });
const change = z.union([z.object({ tier }), rules, z.object({ assign: assignmentSchema })]);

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
});

export const assumptionsRouter = router({
  get: member.query(({ ctx }) => loadAssumptions(ctx.db.sql)),
  save: member.input(assumptionsSchema).mutation(({ ctx, input }) => saveAssumptions(ctx.db, input, ctx.now)),
});
