import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { flushedOn, type Ledger } from './ledger';

const SAMPLE_INTERVAL_MS = 100;

/** The true loss at one moment, in seconds. The two differ if the standby flushed while it was being asked. */
export interface Truth {
  at: number;
  least: number;
  most: number;
}

/** Compares the ledger with the standby's own disk, about ten times a second, until `done` says so. */
export async function sampleTruth(
  ledger: Ledger,
  standby: pg.Client,
  done: (samples: Truth[]) => boolean,
): Promise<Truth[]> {
  const samples: Truth[] = [];
  while (!done(samples)) {
    const before = await flushedOn(standby);
    const at = Date.now();
    const after = await flushedOn(standby);
    samples.push({ at, least: ledger.truth(at, after), most: ledger.truth(at, before) });
    await sleep(SAMPLE_INTERVAL_MS);
  }
  return samples;
}

export function forSeconds(seconds: number): () => boolean {
  const end = Date.now() + seconds * 1000;
  return () => Date.now() >= end;
}
