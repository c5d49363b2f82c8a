import { vi } from 'vitest';

/** Returns a function that makes the next send run out of time at once. */
export function holdNextTimeout(): () => void {
  const timeout = new AbortController();
  vi.spyOn(AbortSignal, 'timeout').mockReturnValueOnce(timeout.signal);
  return () => timeout.abort(new DOMException('Timed out', 'TimeoutError'));
}
