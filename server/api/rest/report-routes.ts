import { z } from 'zod';
import { documentSchema } from '../../reports/document';
import { downloadReport } from '../../reports/files';
import { issueReport } from '../../reports/issue';
import { listReports } from '../../reports/issued';
import { periodSchema } from '../../reports/period';
import { scopeSchema } from '../../reports/scope';
import { FORMATS } from '../../reports/views';
import { instantOut, route } from './route';

export const REPORT_ROUTES = [
  route({
    method: 'POST',
    path: '/reports',
    summary: 'Issue a compliance report. The same period and scope again make a new revision',
    access: 'api',
    body: periodSchema.extend({ scope: scopeSchema }),
    status: 201,
    response: z.object({ id: z.string() }),
    handle: ({ db, body: { scope, ...period }, grant, now }) =>
      issueReport(db, { period, scope }, { author: `API token ${grant.name}`, now }),
  }),
  route({
    method: 'GET',
    path: '/reports',
    summary: 'List issued reports, newest first',
    access: 'api',
    response: z.object({
      items: z.array(
        z.object({
          id: z.string(),
          periodLabel: z.string(),
          scopeLabel: z.string(),
          revision: z.int(),
          supersededBy: z.string().nullable(),
          author: z.string(),
          issuedAt: instantOut,
          state: z.enum(['working', 'ready', 'failed']),
          summary: documentSchema.shape.summary.pick({ verdict: true, headline: true }).nullable(),
        }),
      ),
    }),
    handle: async ({ db }) => ({ items: await listReports(db) }),
  }),
  route({
    method: 'GET',
    path: '/reports/{id}',
    summary: 'Download a report, with its SHA-256 as the ETag. Answers 202 until it is ready',
    access: 'api',
    params: z.object({ id: z.guid(), format: z.enum(FORMATS).default('json') }),
    response: documentSchema,
    handle: ({ db, params }) => downloadReport(db, params.id, params.format),
  }),
];
