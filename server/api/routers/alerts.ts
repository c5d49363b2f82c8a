import { z } from 'zod';
import { acknowledge, alertDetail, alertQuerySchema, listAlerts } from '../../alerts/alert-list';
import {
  alertSettingsSchema,
  loadAlertSettings,
  loadRoutes,
  routesSchema,
  saveAlertSettings,
  saveRoutes,
} from '../../alerts/policy';
import { createSilence, endSilence, listSilences, newSilenceSchema } from '../../alerts/silences';
import { idSchema, member, router } from '../trpc';

const one = z.object({ id: idSchema });

export const alertsRouter = router({
  list: member.input(alertQuerySchema).query(({ ctx, input }) => listAlerts(ctx.db, input, ctx.now)),
  get: member.input(one).query(({ ctx, input }) => alertDetail(ctx.db, input.id, ctx.now)),
  acknowledge: member.input(one).mutation(({ ctx, input }) => acknowledge(ctx.db, input.id, ctx.edit)),
  settings: member.query(({ ctx }) => loadAlertSettings(ctx.db.sql)),
  saveSettings: member
    .input(alertSettingsSchema)
    .mutation(({ ctx, input }) => saveAlertSettings(ctx.db, input, ctx.now)),
  routes: member.query(({ ctx }) => loadRoutes(ctx.db.sql)),
  saveRoutes: member
    .input(z.object({ routes: routesSchema }))
    .mutation(({ ctx, input }) => saveRoutes(ctx.db, input.routes, ctx.now)),
});

export const silencesRouter = router({
  list: member.query(({ ctx }) => listSilences(ctx.db, ctx.now)),
  create: member.input(newSilenceSchema).mutation(({ ctx, input }) => createSilence(ctx.db, input, ctx.edit)),
  end: member.input(one).mutation(({ ctx, input }) => endSilence(ctx.db, input.id, ctx.now)),
});
