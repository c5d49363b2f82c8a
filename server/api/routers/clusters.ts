import { z } from 'zod';
import { createCluster, issueAgentToken, listClusters, newClusterSchema } from '../../fleet/clusters';
import { answerQuestion, answerSchema, listQuestions } from '../../fleet/questions';
import { idSchema, member, router } from '../trpc';

export const clustersRouter = router({
  list: member.query(({ ctx }) => listClusters(ctx.db, ctx.now)),
  create: member.input(newClusterSchema).mutation(({ ctx, input }) => createCluster(ctx.db, input.name)),
  issueToken: member
    .input(z.object({ id: idSchema }))
    .mutation(({ ctx, input }) => issueAgentToken(ctx.db, input.id)),
});

export const questionsRouter = router({
  list: member.query(({ ctx }) => listQuestions(ctx.db)),
  answer: member.input(answerSchema).mutation(({ ctx, input }) => answerQuestion(ctx.db, input, ctx.edit)),
});
