import { describe, expect, it } from 'vitest';
import { assessWithExpiry } from './assess';
import { backup, example, judged, minutes, NOW, primary, replica } from './examples.test-support';

const hourly = (rpoMinutes, extra = {}, schedule = {}) => ({
  copies: [primary, ...[10, 70, 130].map((ago) => backup(ago, { schedule: 'hourly', ...extra }))],
  schedules: [{ id: 'hourly', intervalSeconds: 3600, ...schedule }],
  targets: { zone: { rpoSeconds: rpoMinutes * 60 }, ransomware: { rpoSeconds: rpoMinutes * 60 } },
});
const atRisk = (because) => ({ status: 'at-risk', explanation: expect.stringContaining(because) });

describe('a workload that is within target now', () => {
  it('is met where its schedule keeps it there, and at risk where not', () => {
    expect(judged(hourly(60)).scenarios.zone).toMatchObject({
      status: 'met',
      rpoSeconds: 600,
      designedRpoSeconds: 3600,
      designedBasis: 'declared',
    });
    expect(judged(hourly(59)).scenarios.zone).toMatchObject(atRisk('allows a loss of 1 h'));
  });

  it('is judged by the longest gap of a cron schedule', () => {
    const { zone } = judged(hourly(600, {}, { cron: '50 7-17 * * *' })).scenarios;
    expect(zone).toMatchObject({ status: 'at-risk', designedRpoSeconds: 14 * 3600 });
  });

  it('has its cadence inferred where none is declared', () => {
    expect(judged({ ...hourly(30), schedules: [] }).scenarios.zone).toMatchObject({
      ...atRisk('inferred'),
      designedRpoSeconds: 3600,
      designedBasis: 'inferred',
    });
  });

  it('is at risk where only a one-off snapshot makes up for its schedule', () => {
    const given = hourly(5);
    given.copies.push(backup(1, { kind: 'snapshot' }));
    expect(judged(given).scenarios.zone).toMatchObject({ ...atRisk('allows a loss of 1 h'), rpoSeconds: 60 });
  });

  it('is at risk once its schedule is paused', () => {
    expect(judged(hourly(600, {}, { paused: true })).scenarios.zone).toMatchObject({
      ...atRisk('paused'),
      designedRpoSeconds: null,
    });
  });

  it('is at risk from the moment that a run counts as missed, which is when it asks to be judged again', () => {
    const subject = example(hourly(90));
    const waiting = assessWithExpiry(subject, minutes(50));
    expect(waiting.assessment.scenarios.zone.status).toBe('met');
    expect(waiting.validUntil).toBe(minutes(51));
    expect(assessWithExpiry(subject, minutes(51) - 1).assessment.scenarios.zone.status).toBe('met');
    expect(assessWithExpiry(subject, minutes(51)).assessment.scenarios.zone).toMatchObject(
      atRisk('too late'),
    );
  });

  it('is at risk where its copies or their locks end before the next is due', () => {
    expect(judged(hourly(90, { usableUntil: minutes(20) })).scenarios.zone).toMatchObject(atRisk('expires'));
    expect(judged(hourly(90, { lockedUntil: minutes(20) })).scenarios.ransomware).toMatchObject(
      atRisk('lock'),
    );
    expect(judged(hourly(90, { lockedUntil: minutes(60) })).scenarios.ransomware.status).toBe('met');
  });
});

describe('reach', () => {
  const corruption = (copies, lag) =>
    judged(
      { copies, lag, targets: { corruption: { rpoSeconds: 3600 } }, tier: { minReachSeconds: 7200 } },
      NOW,
    ).scenarios.corruption;

  it("is the age of the oldest usable point, and is held to the tier's minimum", () => {
    expect(corruption([primary, backup(5), backup(120)], {})).toMatchObject({
      status: 'met',
      reachSeconds: 7200,
    });
    expect(corruption([primary, backup(5), backup(120, { usableUntil: NOW })], {})).toMatchObject({
      status: 'at-risk',
      reachSeconds: 300,
    });
  });

  it('counts a delayed replica only once its lag has been measured', () => {
    const copies = [primary, backup(5), replica('b', { delaySeconds: 86_400 })];
    expect(corruption(copies, {})).toMatchObject({ status: 'at-risk', reachSeconds: 300 });
    expect(corruption(copies, { 'in-b': 1 })).toMatchObject({ status: 'met', reachSeconds: 86_400 });
  });
});
