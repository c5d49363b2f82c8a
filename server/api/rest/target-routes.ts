import { z } from 'zod';
import { AppError } from '../../platform/errors';
import { exportSheet } from '../../target-sheets/export-sheet';
import { importSheet, previewSheet } from '../../target-sheets/import-sheet';
import { SHEET_BYTES } from '../../target-sheets/read-sheet';
import { readBody } from '../request-body';
import { route } from './route';

const changeOut = z.object({
  row: z.int(),
  workload: z.object({
    id: z.string(),
    cluster: z.string(),
    namespace: z.string(),
    kind: z.string(),
    name: z.string(),
  }),
  loosened: z.boolean(),
  differences: z.array(
    z.object({
      what: z.string(),
      before: z.string().nullable(),
      after: z.string().nullable(),
      loosened: z.boolean(),
    }),
  ),
});

export const TARGET_ROUTES = [
  route({
    method: 'GET',
    path: '/targets.csv',
    summary: "Every workload's target, as a spreadsheet",
    access: 'api',
    response: z.string(),
    responseType: 'text/csv',
    async handle({ db, now }) {
      const headers = {
        'Content-Type': 'text/csv; charset=utf-8',
        'Content-Disposition': 'attachment; filename="targets.csv"',
      };
      return new Response(await exportSheet(db, now), { headers });
    },
  }),
  route({
    method: 'POST',
    path: '/targets/import',
    summary: 'Set targets from a spreadsheet, or preview that',
    access: 'api',
    // Strict, so that a misspelt dryRun does not import.
    params: z.strictObject({
      dryRun: z.stringbool().optional().describe('With true, nothing is changed.'),
      fingerprint: z
        .string()
        .optional()
        .describe("A dry run's. The import is refused if its changes now differ."),
    }),
    documentedBody: z.string(),
    mediaType: 'text/csv',
    response: z.object({
      applied: z.boolean(),
      changes: z.array(changeOut),
      loosened: z.int(),
      unchanged: z.int(),
      ignoredColumns: z.array(z.string()),
      clearedRows: z
        .array(z.int())
        .describe('Rows of an export with an emptied cell, which changes nothing.'),
      fingerprint: z.string(),
    }),
    async handle({ db, grant, request, params: { dryRun, fingerprint }, now }) {
      // Elsewhere an empty parameter is no parameter. Here that would turn a safeguard off.
      const [empty] = [...new URL(request.url).searchParams].find(([, value]) => value === '') ?? [];
      if (empty) throw new AppError('invalid', `${empty} needs a value, as in dryRun=true.`, empty);
      const file = await readBody(request, SHEET_BYTES);
      if (dryRun) return { applied: false, ...(await previewSheet(db, file, now)) };
      const edit = { author: `API token ${grant.name}`, now };
      return { applied: true, ...(await importSheet(db, { file, fingerprint }, edit)) };
    },
  }),
];
