import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;

/** Await the result often: it lets the process serve others whenever a slice of time has been used. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await setImmediate();
    since = performance.now();
  };
}
