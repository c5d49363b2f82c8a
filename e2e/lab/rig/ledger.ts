import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import type { Bench } from './bench';
import type { Postgres } from './postgres';

const COMMIT_INTERVAL_MS = 50;

/** Commits about 20 times a second, and records when each commit was acknowledged and where it is in the log. */
export class Ledger {
  private readonly commits: { acknowledgedAt: number; position: bigint }[] = [];
  private writing = false;
  private writer: Promise<void> = Promise.resolve();

  private constructor(private readonly client: pg.Client) {}

  static async open(bench: Bench, primary: Postgres): Promise<Ledger> {
    const ledger = new Ledger(await primary.connect());
    bench.onClose(async () => {
      ledger.writing = false;
      // Ends a commit that waits for a standby, too.
      await Promise.allSettled([ledger.client.end(), ledger.writer]);
    });
    return ledger;
  }

  async commit(): Promise<void> {
    // The commit record follows this position, so a copy that ends at or before it lacks the commit.
    const { rows } = await this.client.query<{ position: string }>(
      "insert into ledger default values returning pg_current_wal_insert_lsn() - '0/0' as position",
    );
    for (const row of rows) this.commits.push({ acknowledgedAt: Date.now(), position: BigInt(row.position) });
  }

  start(): void {
    if (this.writing) return;
    this.writing = true;
    this.writer = (async (): Promise<void> => {
      while (this.writing) {
        await this.commit();
        await sleep(COMMIT_INTERVAL_MS);
      }
    })();
  }

  async stop(): Promise<void> {
    this.writing = false;
    await this.writer;
  }

  /** What a restore lost at `at`, if it kept only so many of the first commits. */
  lostAfter(kept: number, at: number): { commits: number; seconds: number } {
    const lost = this.commits.slice(kept);
    return { commits: lost.length, seconds: (at - (lost[0]?.acknowledgedAt ?? at)) / 1000 };
  }

  /** The age in seconds of the oldest acknowledged commit that a copy ending at `flushed` lacks, or 0. */
  truth(at: number, flushed: bigint): number {
    const oldest = this.commits.find((commit) => commit.position >= flushed);
    return oldest ? Math.max(0, at - oldest.acknowledgedAt) / 1000 : 0;
  }
}

export async function flushedOn(standby: pg.Client): Promise<bigint> {
  const { rows } = await standby.query<{ position: string }>(
    "select greatest(pg_last_wal_receive_lsn(), pg_last_wal_replay_lsn()) - '0/0' as position",
  );
  return BigInt(rows[0]?.position ?? 0);
}
