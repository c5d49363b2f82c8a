import { execFile } from 'node:child_process';
import { ROOT, serverEnvironment } from '../support/server';

export interface Ending {
  code: unknown;
  stdout: string;
  stderr: string;
}

/** Runs an npm script to its end, as a user would type it. */
export function npmRun(script: string, args: string[], settings: Record<string, string>): Promise<Ending> {
  const options = { cwd: ROOT, env: serverEnvironment(settings) };
  return new Promise((resolve) =>
    execFile('npm', ['run', '-s', script, '--', ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    ),
  );
}
