import { setTimeout as sleep } from 'node:timers/promises';
import { log } from './logging';

const PAUSE_AFTER_FAILURE_MS = 2000;

/** Runs `job` again and again, never twice at once. Returns a function that stops it. */
export function repeat(
  name: string,
  pauseMs: number,
  job: (stopping: AbortSignal) => Promise<unknown>,
): () => Promise<void> {
  const stop = new AbortController();
  const loop = (async (): Promise<void> => {
    while (!stop.signal.aborted) {
      let pause = pauseMs;
      try {
        await job(stop.signal);
      } catch (error) {
        log.error({ err: error, job: name }, 'A background job failed, and will be tried again');
        pause = Math.max(pauseMs, PAUSE_AFTER_FAILURE_MS);
      }
      await sleep(pause, undefined, { signal: stop.signal }).catch(() => {});
    }
  })();
  return () => {
    stop.abort();
    return loop;
  };
}
