import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

async function isRefused(filePath: string, code: string) {
  const [result] = await eslint.lintText(code, { filePath });
  return result!.messages.some(({ ruleId }) => ruleId?.startsWith('no-restricted-'));
}

const unscoped = "import { systemDatabase } from '../platform/database';";

test.each([
  ['server/fleet/a.ts', unscoped],
  ['server/api/a.ts', unscoped],
  ['server/fleet/a.ts', "import * as database from '../platform/database';"],
  ['server/fleet/a.ts', "import pg from 'pg';"],
  ['app/page.tsx', "import { systemDatabase } from '@/server/platform/database';"],
  ['server/fleet/a.ts', "import { a } from '../api/router';"],
  ['server/api/a.ts', "import { a } from '@/components/a';"],
  ['server/platform/a.ts', "import { a } from '../fleet/a';"],
  ['server/model/a.ts', "import { a } from '../platform/errors';"],
  ['server/model/a.ts', 'Date.now();'],
  ['server/model/a.ts', 'new Date();'],
  ['components/a.tsx', "import { a } from '@/server/fleet/a';"],
  ['components/a.tsx', "import { a } from '@/app/a';"],
])('%s may not say: %s', async (file, code) => {
  expect(await isRefused(file, code)).toBe(true);
});

test.each([
  ['server/fleet/assessment-worker.ts', unscoped],
  ['server/ingest/housekeeping.ts', unscoped],
  ['server/accounts/a.ts', unscoped],
  ['server/fleet/a.ts', "import { a } from '../model/a';"],
  ['components/a.tsx', "import type { A } from '@/server/fleet/a';"],
])('%s may say: %s', async (file, code) => {
  expect(await isRefused(file, code)).toBe(false);
});
