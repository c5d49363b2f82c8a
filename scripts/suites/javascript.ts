import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { findChromium } from '../../e2e/support/chromium';
import { program, TOOLS_DIR } from '../setup/checkout.mjs';
import { build } from '../setup/prepare.mjs';
import { run } from '../setup/run.mjs';
import { counted, unavailable, type Outcome } from './outcome';

const INSTALL_CHROMIUM = 'sudo apt-get install chromium (or: npx playwright install --with-deps chromium)';

async function withReport<Report>(
  runner: (file: string) => Promise<boolean>,
  count: (report: Report) => Partial<Outcome>,
): Promise<Outcome> {
  mkdirSync(TOOLS_DIR, { recursive: true });
  const file = path.join(TOOLS_DIR, `report-${process.pid}.json`);
  const succeeded = await runner(file);
  const counts = existsSync(file) ? count(JSON.parse(readFileSync(file, 'utf8'))) : {};
  rmSync(file, { force: true });
  return counted(succeeded, counts);
}

export function vitestSuite(project: string): Promise<Outcome> {
  const args = ['run', `--project=${project}`, '--reporter=default', '--reporter=json'];
  return withReport<Record<`num${'Passed' | 'Failed' | 'Pending'}Tests`, number>>(
    (file) => run(program('vitest'), [...args, `--outputFile.json=${file}`]),
    (report) => ({
      passed: report.numPassedTests,
      failed: report.numFailedTests,
      skipped: report.numPendingTests,
    }),
  );
}

async function installChromium(): Promise<boolean> {
  console.log('Installing Chromium…');
  if (process.getuid?.() === 0 && (await run('apt-get', ['update', '-qq']))) {
    await run('apt-get', ['install', '-y', '-qq', 'chromium'], {
      env: { DEBIAN_FRONTEND: 'noninteractive' },
    });
  }
  if (!findChromium()) await run(program('playwright'), ['install', '--no-shell', 'chromium']);
  return findChromium() !== undefined;
}

let installing: Promise<boolean> | undefined;

export async function browserSuite(project: string): Promise<Outcome> {
  if (!findChromium()) {
    const named = process.env.HIGHWATER_TEST_CHROMIUM;
    if (named) return unavailable(`Chromium at ${named} (HIGHWATER_TEST_CHROMIUM)`, INSTALL_CHROMIUM);
    if (!(await (installing ??= installChromium()))) return unavailable('Chromium', INSTALL_CHROMIUM);
  }
  return playwrightSuite(project);
}

export async function playwrightSuite(project: string): Promise<Outcome> {
  await build();
  const args = ['test', `--project=${project}`, `--output=test-results/${project}`, '--reporter=list,json'];
  return withReport<{ stats: Record<'expected' | 'unexpected' | 'flaky' | 'skipped', number> }>(
    (file) =>
      run(program('playwright'), args, {
        env: { PLAYWRIGHT_JSON_OUTPUT_FILE: file, HIGHWATER_TEST_NO_BUILD: '1' },
      }),
    ({ stats }) => ({
      passed: stats.expected,
      failed: stats.unexpected + stats.flaky,
      skipped: stats.skipped,
    }),
  );
}
