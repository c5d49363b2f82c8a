import { z } from 'zod';
import { storableText } from '../../platform/validation';
import { acceptRisk, exceptionSchema, listExceptions, withdrawException } from '../../reports/exceptions';
import { issueReport, previewReport, reportRequestSchema, reviseReport } from '../../reports/issue';
import { listReports, reportView, signOff } from '../../reports/issued';
import { linkDaysSchema, revokeLink, shareReport } from '../../reports/links';
import { setTimeZone, timeZoneSchema } from '../../reports/period';
import { createSchedule, listSchedules, removeSchedule, scheduleSchema } from '../../reports/schedules';
import { reportChoices } from '../../reports/scope';
import { idSchema, member, router } from '../trpc';

const one = z.object({ id: idSchema });

export const reportsRouter = router({
  choices: member.query(({ ctx }) => reportChoices(ctx.db)),
  setTimeZone: member
    .input(z.object({ timeZone: timeZoneSchema }))
    .mutation(({ ctx, input }) => setTimeZone(ctx.db, input.timeZone)),
  preview: member
    .input(reportRequestSchema)
    .query(({ ctx, input }) => previewReport(ctx.db, input, ctx.edit)),
  issue: member.input(reportRequestSchema).mutation(({ ctx, input }) => issueReport(ctx.db, input, ctx.edit)),
  list: member.query(({ ctx }) => listReports(ctx.db)),
  get: member.input(one).query(({ ctx, input }) => reportView(ctx.db, input.id)),
  revise: member.input(one).mutation(({ ctx, input }) => reviseReport(ctx.db, input.id, ctx.edit)),
  signOff: member
    .input(
      one.extend({
        comment: storableText(2000).trim().min(1, 'Say what you checked, or what you conclude.'),
      }),
    )
    .mutation(({ ctx, input }) => signOff(ctx.db, input.id, input.comment, ctx.edit)),
  share: member
    .input(one.extend({ days: linkDaysSchema }))
    .mutation(({ ctx, input }) => shareReport(ctx.db, input, ctx.edit)),
  revoke: member.input(one).mutation(({ ctx, input }) => revokeLink(ctx.db, input.id, ctx.now)),
});

export const reportSchedulesRouter = router({
  list: member.query(({ ctx }) => listSchedules(ctx.db)),
  create: member.input(scheduleSchema).mutation(({ ctx, input }) => createSchedule(ctx.db, input, ctx.edit)),
  remove: member.input(one).mutation(({ ctx, input }) => removeSchedule(ctx.db, input.id)),
});

export const exceptionsRouter = router({
  list: member.query(({ ctx }) => listExceptions(ctx.db)),
  accept: member.input(exceptionSchema).mutation(({ ctx, input }) => acceptRisk(ctx.db, input, ctx.edit)),
  withdraw: member.input(one).mutation(({ ctx, input }) => withdrawException(ctx.db, input.id, ctx.now)),
});
