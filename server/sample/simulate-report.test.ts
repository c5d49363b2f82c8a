import { describe, expect, it } from 'vitest';
import { reportSchema } from '../ingest/report-schema';
import { historyStart, sampleClusters } from './sample-clusters';
import { simulateReport } from './simulate-report';
import { LIVE_INTERVAL_SECONDS, LONGEST_INTERVAL_SECONDS, slotsAfter } from './timetable';

const epoch = Date.parse('2026-03-02T10:17:23Z');

function simulate(cluster, now = epoch) {
  const slots = slotsAfter(cluster, historyStart(epoch), now);
  return slots.map((slot, index) => simulateReport(cluster, slot, slots[index - 1] ?? null));
}

describe.each(sampleClusters(epoch))('the simulated cluster $name', (cluster) => {
  const reports = simulate(cluster);

  it('makes valid reports, and the same ones each time', () => {
    for (const report of reports) reportSchema.parse(report);
    expect(simulate(cluster)).toEqual(reports);
  });

  it('tells three weeks in few reports, and ends up live', () => {
    expect(reports.length).toBeLessThan(120);
    expect(reports.at(-1).intervalSeconds).toBe(LIVE_INTERVAL_SECONDS);
    expect(epoch - Date.parse(reports.at(-1).observedAt)).toBeLessThan(LIVE_INTERVAL_SECONDS * 1000);
  });

  it('lists only what changed after the first report', () => {
    expect(reports[0]).toMatchObject({ complete: true, workloads: { length: cluster.workloads.length } });
    expect(reports.at(-1).complete).toBe(false);
    expect(reports.at(-1).workloads.length).toBeLessThan(3);
  });

  it('keeps each restore point long enough for some report to list it', () => {
    for (const series of cluster.workloads
      .flatMap(({ datasets }) => datasets)
      .flatMap((one) => one.series ?? [])) {
      expect(series.keepSeconds - series.takesSeconds).toBeGreaterThanOrEqual(LONGEST_INTERVAL_SECONDS);
    }
  });

  it("never moves a replica's data time backwards", () => {
    const latest = new Map();
    for (const { observedAt, lag } of reports) {
      for (const { name, copy, points } of lag) {
        for (const [offset, lagSeconds] of points) {
          const dataTime = Date.parse(observedAt) + (offset - lagSeconds) * 1000;
          expect(dataTime + 2).toBeGreaterThanOrEqual(latest.get(`${name}/${copy}`) ?? 0);
          latest.set(`${name}/${copy}`, dataTime);
        }
      }
    }
    expect(latest.size).toBeGreaterThan(0);
  });
});
