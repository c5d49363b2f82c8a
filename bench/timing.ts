import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 300_000;

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** By nearest rank. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

/** `obstacle` says what is still wrong, or gives null once nothing is. */
export async function waitOut(obstacle: () => Promise<string | null>, everyMs: number): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  for (let wrong = await obstacle(); wrong !== null; wrong = await obstacle()) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting: ${wrong}`);
    await sleep(everyMs);
  }
}
