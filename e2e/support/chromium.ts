import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const ON_MACOS = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** The browser that HIGHWATER_TEST_CHROMIUM names, or else one on PATH, or else Playwright's own. */
export function findChromium(): string | undefined {
  const named = process.env.HIGHWATER_TEST_CHROMIUM;
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return (named ? [named] : [...onPath, ON_MACOS, chromium.executablePath()]).find((file) =>
    existsSync(file),
  );
}
