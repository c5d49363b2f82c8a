import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assess } from '../assess';
import type { Claim, Copy, LagSeries } from '../facts';
import type { Subject } from '../results';
import { exposureSegments } from '../timeline';
import { runs, second, START, subjectOf } from './worlds.test-support';

const minute = (minutes: number) => second(minutes * 60);
const primary: Copy = {
  id: 'primary',
  kind: 'primary',
  place: { node: 'n1', zone: 'a', region: 'r', cluster: 'self' },
};

function subject(copies: Copy[], rpoSeconds: number, everySeconds?: number, lag: LagSeries[] = []): Subject {
  const schedules = everySeconds ? [{ id: 'regular', intervalSeconds: everySeconds }] : [];
  const claims: Claim[] = [
    { type: 'workload', meta: {} },
    { type: 'dataset', dataset: { id: 'data', schedules } },
    ...[primary, ...copies].map((copy): Claim => ({ type: 'copy', datasetId: 'data', copy })),
  ];
  const always = { reporter: 'agent', from: START, until: Infinity };
  return subjectOf({
    history: {
      facts: claims.map((claim) => ({
        ...always,
        from: (claim.type === 'copy' && claim.copy.usableFrom) || START,
        claim,
      })),
      contacts: [{ ...always, until: minute(100_000), failures: [] }],
      lag,
      answers: [],
      retiredAt: [],
    },
    targets: { zone: { rpoSeconds } },
  });
}

/** Ten backups, and the six whole periods in the middle of them. */
function backups(every: number, takes: number, target: number) {
  const copies = Array.from({ length: 10 }, (_, run): Copy => ({
    id: `backup-${run}`,
    kind: 'backup',
    schedule: 'regular',
    place: { node: '*', zone: '*', region: '*', cluster: '*' },
    dataTime: minute(run * every),
    usableFrom: minute(run * every + takes),
  }));
  const backedUp = subject(copies, target * 60, every * 60);
  const segments = exposureSegments(backedUp, 'zone', { from: minute(2 * every), until: minute(8 * every) });
  const breaches = segments.filter(({ standing }) => standing === 'breached');
  return {
    peakMinutes: Math.max(...segments.flatMap(({ exposure }) => exposure!)) / 60,
    shareInBreach: breaches.reduce((sum, { from, until }) => sum + until - from, 0) / (6 * every * 60_000),
    justFinished: assess(backedUp, minute(5 * every + takes))!.scenarios.zone,
  };
}

describe('the sawtooth', () => {
  it('peaks at 80 minutes, a third of the time in breach, for hourly backups that take 20 minutes', () => {
    const { peakMinutes, shareInBreach, justFinished } = backups(60, 20, 60);
    expect(peakMinutes).toBe(80);
    expect(shareInBreach).toBeCloseTo(1 / 3, 5);
    expect(justFinished).toMatchObject({ status: 'at-risk', rpoSeconds: 1200, designedRpoSeconds: 4800 });
  });

  it('follows the closed form for any schedule and target', () => {
    const minutes = (max: number) => fc.integer({ min: 1, max });
    const property = fc.property(minutes(120), minutes(120), minutes(240), (every, longest, target) => {
      const takes = Math.min(longest, every);
      const { peakMinutes, shareInBreach, justFinished } = backups(every, takes, target);
      expect(peakMinutes).toBeCloseTo(every + takes, 6);
      expect(shareInBreach).toBeCloseTo(Math.min(1, Math.max(0, (every + takes - target) / every)), 4);
      expect(justFinished.designedRpoSeconds).toBe((every + takes) * 60);
      expect(justFinished.status).toBe(
        takes > target ? 'breached' : every + takes > target ? 'at-risk' : 'met',
      );
    });
    fc.assert(property, runs(150));
  });

  it("holds a steady replica's last lag until the next report is due, and then grows from its data time", () => {
    const replica: Copy = {
      id: 'standby',
      kind: 'replica',
      place: { ...primary.place, node: 'n2', zone: 'b' },
    };
    const reports = [30, 60].map((seconds) => ({
      observedAt: second(seconds),
      intervalSeconds: 30,
      points: [seconds - 30, seconds].map((at) => ({ at: second(at), lagSeconds: 2 })),
    }));
    const lagging = subject([replica], 60, undefined, [
      { reporter: 'agent', key: '["data","standby"]', reports },
    ]);
    const rpoAt = (seconds: number, lastReport: number) => {
      const contacts = [{ reporter: 'agent', from: START, until: second(lastReport + 90), failures: [] }];
      const history = { ...lagging.history, contacts };
      return assess({ ...lagging, history }, second(seconds))!.scenarios.zone.rpoSeconds;
    };
    expect([rpoAt(61, 60), rpoAt(89, 60), rpoAt(140, 60)]).toEqual([2, 2, 82]);
    // A report at 90 s that brings no sample settles that it was not keeping up.
    expect([rpoAt(61, 90), rpoAt(89, 90), rpoAt(140, 90)]).toEqual([3, 31, 82]);
  });
});
