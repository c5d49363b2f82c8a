import { createInterface } from 'node:readline';
import { run } from '../setup/run.mjs';
import { counted, unavailable, type Outcome } from './outcome';

interface TestEvent {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

export const GO_MISSING = unavailable('Go', 'the steps at https://go.dev/doc/install');

export function hasGo(): Promise<boolean> {
  return run('go', ['version'], { stdio: 'ignore' });
}

/** Counts Go's test events, and prints a test's output only if it fails or skips. */
export async function goSuite(): Promise<Outcome> {
  if (!(await hasGo())) return GO_MISSING;
  const counts = { passed: 0, failed: 0, skipped: 0 };
  const held = new Map<string, string>();
  const onLine = (line: string): void => {
    const { Action, Package, Test, Output }: TestEvent = line.startsWith('{')
      ? JSON.parse(line)
      : { Output: `${line}\n` };
    if (!Test) return void (Output !== 'PASS\n' && process.stdout.write(Output ?? ''));
    const key = `${Package} ${Test}`;
    if (Output) held.set(key, (held.get(key) ?? '') + Output);
    if (Action === 'fail') counts.failed++;
    if (Action === 'skip') counts.skipped++;
    if (Action === 'pass') {
      counts.passed++;
      held.delete(key);
    }
  };
  const succeeded = await run('go', ['test', '-json', '-count=1', './...'], {
    cwd: 'agents',
    stdio: ['ignore', 'pipe', 'inherit'],
    onSpawn: (child) => child.stdout && createInterface(child.stdout).on('line', onLine),
  });
  for (const output of held.values()) process.stdout.write(output);
  return counted(succeeded, counts);
}
