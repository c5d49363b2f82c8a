import { z } from 'zod';
import { backtestFor, backtestSchema } from '../../plans/backtests';
import { fleetPlan } from '../../plans/fleet-plan';
import { handoutsFor, insightsFor, planFor, requestSchema } from '../../plans/make-plan';
import { loadPrices, priceChangeSchema, resetPrices, savePrices } from '../../plans/prices';
import * as saved from '../../plans/saved-plans';
import { sharePlan } from '../../plans/sharing';
import { idSchema, member, router } from '../trpc';

const one = z.object({ id: idSchema });

export const plansRouter = router({
  make: member.input(requestSchema).query(({ ctx, input }) => planFor(ctx.db, input, ctx.now)),
  insights: member.input(requestSchema).query(({ ctx, input }) => insightsFor(ctx.db, input, ctx.now)),
  handOver: member.input(saved.choiceSchema).query(({ ctx, input }) => handoutsFor(ctx.db, input, ctx.now)),
  backtest: member.input(backtestSchema).query(({ ctx, input }) => backtestFor(ctx.db, input, ctx.now)),
  save: member.input(saved.saveSchema).mutation(({ ctx, input }) => saved.savePlan(ctx.db, input, ctx.edit)),
  list: member.query(({ ctx }) => saved.listPlans(ctx.db)),
  get: member.input(one).query(({ ctx, input }) => saved.savedPlan(ctx.db, input.id, ctx.now)),
  remove: member.input(one).mutation(({ ctx, input }) => saved.removePlan(ctx.db, input.id)),
  share: member
    .input(one.extend({ shared: z.boolean() }))
    .mutation(({ ctx, input }) => sharePlan(ctx.db, input.id, input.shared)),
  fleet: member.query(({ ctx }) => fleetPlan(ctx.db, ctx.now)),
});

export const pricesRouter = router({
  get: member.query(({ ctx }) => loadPrices(ctx.db)),
  save: member.input(priceChangeSchema).mutation(({ ctx, input }) => savePrices(ctx.db, input)),
  reset: member.mutation(({ ctx }) => resetPrices(ctx.db)),
});
