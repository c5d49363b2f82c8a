import { insightsFor, planFor, requestSchema } from '../../plans/make-plan';
import { loadPrices, priceChangeSchema, resetPrices, savePrices } from '../../plans/prices';
import { member, router } from '../trpc';

export const plansRouter = router({
  make: member.input(requestSchema).query(({ ctx, input }) => planFor(ctx.db, input, ctx.now)),
  insights: member.input(requestSchema).query(({ ctx, input }) => insightsFor(ctx.db, input, ctx.now)),
});

export const pricesRouter = router({
  get: member.query(({ ctx }) => loadPrices(ctx.db)),
  save: member.input(priceChangeSchema).mutation(({ ctx, input }) => savePrices(ctx.db, input)),
  reset: member.mutation(({ ctx }) => resetPrices(ctx.db)),
});
