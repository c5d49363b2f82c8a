import { setTimeout as sleep } from 'node:timers/promises';
import type { Report } from '@/server/ingest/report-schema';
import type { Instant } from '@/server/model/vocabulary';
import type { ClusterBlueprint } from '@/server/sample/blueprint';
import { simulateReport } from '@/server/sample/simulate-report';
import { LIVE_INTERVAL_SECONDS, slotsAfter, type Slot } from '@/server/sample/timetable';
import type { Client } from './client';

/** One cluster's agent. Reports are made apart from sending them, so that making them is not timed. */
export class SimulatedAgent {
  private previous: Slot | null = null;

  constructor(
    private readonly client: Client,
    private readonly cluster: ClusterBlueprint,
    private readonly token: string,
  ) {}

  /** A complete report at `from`, then a few that tell what happened up to `until`. */
  history(from: Instant, until: Instant): Report[] {
    return slotsAfter(this.cluster, from, until).map((slot) => this.report(slot));
  }

  /** A report for each interval that has passed. */
  routine(until: Instant): Report[] {
    const reports: Report[] = [];
    while (this.previous) {
      const at = this.previous.at + this.previous.intervalSeconds * 1000;
      if (at > until) break;
      reports.push(this.report({ at, intervalSeconds: LIVE_INTERVAL_SECONDS }));
    }
    return reports;
  }

  async send(reports: Report[]): Promise<void> {
    for (const report of reports) await this.client.push(this.token, report);
  }

  async keepReporting(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await this.send(this.routine(Date.now()));
      await sleep(500);
    }
  }

  private report(slot: Slot): Report {
    const report = simulateReport(this.cluster, slot, this.previous);
    this.previous = slot;
    return report;
  }
}
