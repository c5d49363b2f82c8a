import { z } from 'zod';
import { webUrlSchema } from '../../alerts/address-rule';
import {
  channelChangeSchema,
  createChannel,
  exampleMessage,
  listChannels,
  newChannelSchema,
  removeChannel,
  sendTest,
  updateChannel,
} from '../../alerts/channel-store';
import { deliveryQuerySchema, listDeliveries, sendAgain } from '../../alerts/delivery-log';
import { loadHeartbeat, saveHeartbeat } from '../../alerts/heartbeat';
import { idSchema, member, router } from '../trpc';

const one = z.object({ id: idSchema });

export const channelsRouter = router({
  list: member.query(({ ctx }) => listChannels(ctx.db)),
  create: member.input(newChannelSchema).mutation(({ ctx, input }) => createChannel(ctx.db, input, ctx.now)),
  update: member
    .input(channelChangeSchema.extend(one.shape))
    .mutation(({ ctx, input: { id, ...change } }) => updateChannel(ctx.db, id, change)),
  remove: member.input(one).mutation(({ ctx, input }) => removeChannel(ctx.db, input.id, ctx.now)),
  preview: member.query(({ ctx }) => exampleMessage(ctx.now)),
  test: member.input(one).mutation(({ ctx, input }) => sendTest(ctx.db, input.id, ctx.now)),
});

export const deliveriesRouter = router({
  list: member.input(deliveryQuerySchema).query(({ ctx, input }) => listDeliveries(ctx.db, input)),
  sendAgain: member.input(one).mutation(({ ctx, input }) => sendAgain(ctx.db, input.id, ctx.now)),
});

export const heartbeatRouter = router({
  get: member.query(({ ctx }) => loadHeartbeat(ctx.db)),
  save: member
    .input(z.object({ url: webUrlSchema.nullable() }))
    .mutation(({ ctx, input }) => saveHeartbeat(ctx.db, input.url)),
});
