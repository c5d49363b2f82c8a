import { overview } from '../fleet/overview';
import { openSampleFleet } from '../sample/sample-fleet';
import { alertsRouter, silencesRouter } from './routers/alerts';
import { benchmarksRouter } from './routers/benchmarks';
import { channelsRouter, deliveriesRouter, heartbeatRouter } from './routers/channels';
import { clustersRouter, questionsRouter } from './routers/clusters';
import { plansRouter, pricesRouter } from './routers/plans';
import { exceptionsRouter, reportSchedulesRouter, reportsRouter } from './routers/reports';
import { assumptionsRouter, tiersRouter } from './routers/targets';
import { workloadsRouter } from './routers/workloads';
import { member, router } from './trpc';

export const appRouter = router({
  overview: { get: member.query(({ ctx }) => overview(ctx.db, ctx.now)) },
  workloads: workloadsRouter,
  clusters: clustersRouter,
  questions: questionsRouter,
  tiers: tiersRouter,
  assumptions: assumptionsRouter,
  benchmarks: benchmarksRouter,
  plans: plansRouter,
  prices: pricesRouter,
  channels: channelsRouter,
  deliveries: deliveriesRouter,
  heartbeat: heartbeatRouter,
  alerts: alertsRouter,
  silences: silencesRouter,
  reports: reportsRouter,
  reportSchedules: reportSchedulesRouter,
  exceptions: exceptionsRouter,
  sample: { open: member.mutation(({ ctx }) => openSampleFleet(ctx.viewer.userId, ctx.now)) },
});

export type AppRouter = typeof appRouter;
