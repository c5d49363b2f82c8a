import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

/** Locks, and programs that the tests install. Git ignores it. */
export const TOOLS_DIR = path.join(ROOT, '.tools');

export function program(name) {
  return path.join(ROOT, 'node_modules/.bin', name);
}

/** A failure whose message says all that the user needs. */
export class Refusal extends Error {}

/** Runs a command from the checkout's root, and turns a foreseen failure into one line. */
export async function runCommand(main) {
  process.chdir(ROOT);
  Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' });
  try {
    const [major, minor] = process.versions.node.split('.').map(Number);
    if (major < 20 || (major === 20 && minor < 19)) {
      throw new Refusal(`Highwater needs Node.js 20.19 or later, and this is ${process.versions.node}.`);
    }
    await main();
  } catch (error) {
    const foreseen = error instanceof Refusal || error?.name === 'AppError' || error?.syscall;
    console.error(foreseen ? error.message : error);
    process.exit(1);
  }
}

/** Loads one of the project's TypeScript files. Dependencies must be installed by now. */
export async function importSource(file) {
  const { tsImport } = await import('tsx/esm/api');
  return tsImport(pathToFileURL(path.join(ROOT, file)).href, import.meta.url);
}
