import { z } from 'zod';
import { alertQuerySchema, listAlerts } from '../../alerts/alert-list';
import { anyChannelSchema, createChannel, newChannelSchema } from '../../alerts/channel-store';
import { ALERT_KINDS, SEVERITIES } from '../../alerts/message';
import { alertSettingsSchema, loadAlertSettings, saveAlertSettings } from '../../alerts/policy';
import { fleetMetrics } from '../../fleet/metrics';
import { instantOut, route } from './route';

const alertOut = z.object({
  id: z.string(),
  state: z.enum(['pending', 'firing', 'resolved', 'superseded']),
  kind: z.enum(ALERT_KINDS).nullable(),
  severity: z.enum(SEVERITIES),
  title: z.string(),
  cause: z.string(),
  fix: z.string().nullable(),
  since: instantOut,
  resolvedAt: instantOut.nullable(),
  link: z.string(),
  count: z.number(),
  workloads: z.array(
    z.object({
      id: z.string(),
      cluster: z.string(),
      namespace: z.string(),
      name: z.string(),
      scenario: z.string().nullable(),
      figure: z.string().nullable(),
    }),
  ),
});

export const ALERT_ROUTES = [
  route({
    method: 'POST',
    path: '/channels',
    summary: 'Add a channel. With no routes, every alert goes to every channel',
    access: 'api',
    body: newChannelSchema,
    documentedBody: anyChannelSchema,
    status: 201,
    response: z.object({
      id: z.string(),
      secret: z.string().optional().describe("A webhook's signing secret, shown once."),
    }),
    handle: ({ db, body, now }) => createChannel(db, body, now),
  }),
  route({
    method: 'GET',
    path: '/alerts',
    summary: 'List open or past alerts, newest first',
    access: 'api',
    params: alertQuerySchema,
    response: z.object({ items: z.array(alertOut), nextCursor: z.string().nullable() }),
    handle: ({ db, params, now }) => listAlerts(db, params, now),
  }),
  route({
    method: 'POST',
    path: '/alerts/settings',
    summary: 'Change the hold-down or the reminders',
    access: 'api',
    body: alertSettingsSchema.partial(),
    response: alertSettingsSchema,
    handle: async ({ db, body, now }) =>
      saveAlertSettings(db, { ...(await loadAlertSettings(db.sql)), ...body }, now),
  }),
  route({
    method: 'GET',
    path: '/metrics',
    summary: "RPO, RTO, targets and status in Prometheus's text format",
    access: 'api',
    response: z.string(),
    responseType: 'text/plain',
    async handle({ db, now }) {
      const { text, contentType } = await fleetMetrics(db, now);
      return new Response(text, { headers: { 'Content-Type': contentType } });
    },
  }),
];
