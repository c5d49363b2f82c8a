import { describe, expect, it } from 'vitest';
import { backup, inZone, judged, minutes, OFFSITE, primary, replica } from './examples.test-support';

describe('zero', () => {
  const zone = (copies, quorums, lag = {}) =>
    judged({ copies, quorums, lag, targets: { zone: { rpoSeconds: 0 } } }).scenarios.zone;

  it('is guaranteed by a synchronous standby in another zone, and not by one in the same', () => {
    const quorums = [{ acks: 2, members: ['primary', 'in-b'] }];
    expect(zone([primary, replica('b')], quorums)).toMatchObject({
      status: 'met',
      rpoSeconds: 0,
      guaranteed: true,
    });
    expect(zone([primary, replica('b', { place: inZone('a') })], quorums).status).toBe('unprotected');
  });

  it('is not guaranteed by a replica that has merely caught up', () => {
    expect(zone([primary, replica('b')], [], { 'in-b': 0 })).toMatchObject({
      status: 'breached',
      rpoSeconds: 0,
      guaranteed: false,
    });
  });

  it("is not guaranteed by ANY 1 where a standby shares the primary's zone", () => {
    const copies = [primary, replica('a'), replica('b')];
    const quorums = [{ acks: 2, members: ['primary', 'in-a', 'in-b'] }];
    expect(zone(copies, quorums, { 'in-b': 0 }).status).toBe('breached');
  });

  it('counts the primary among the acks where the members leave it out', () => {
    const copies = [primary, replica('a'), replica('b')];
    const lag = { 'in-b': 0 };
    expect(zone(copies, [{ acks: 1, members: ['in-b'] }], lag).status).toBe('breached');
    expect(zone(copies, [{ acks: 2, members: ['in-a', 'in-b'] }], lag).status).toBe('breached');
    expect(zone(copies, [{ acks: 2, members: ['in-b'] }], lag).status).toBe('met');
  });

  it('is not guaranteed by storage that lists only a snapshot', () => {
    expect(zone([{ ...primary, storage: { copies: [backup(5)] } }], []).status).toBe('unprotected');
  });
});

describe('a log archive', () => {
  const log = { id: 'wal', kind: 'log', place: OFFSITE, needsBase: true };
  const lossWith = (extra, base) =>
    judged({ copies: [primary, base, { ...log, ...extra }], lag: { wal: 20 } }).scenarios.zone.rpoSeconds;

  it('counts on a base that was cut while it was unbroken', () => {
    expect(lossWith({ unbrokenSince: minutes(-90) }, backup(60))).toBe(20);
  });

  it('does not count on an older base, or where nobody knows since when it is unbroken', () => {
    expect(lossWith({ unbrokenSince: minutes(-30) }, backup(60))).toBe(3600);
    expect(lossWith({}, backup(60))).toBe(3600);
  });

  it('dies with its base', () => {
    expect(lossWith({ unbrokenSince: minutes(-90) }, backup(60, { place: inZone('a') }))).toBeNull();
  });
});

it('keeps a delayed replica through corruption, no fresher than its delay', () => {
  const { scenarios } = judged({
    copies: [primary, replica('b', { delaySeconds: 3600 })],
    lag: { 'in-b': 2 },
  });
  expect(scenarios.zone.rpoSeconds).toBe(2);
  expect(scenarios.corruption).toMatchObject({ rpoSeconds: 3600, reachSeconds: 3600 });
  expect(scenarios.ransomware.rpoSeconds).toBeNull();
});

it('follows a chain of 5,000 increments to its base', () => {
  const lossWith = (place) => {
    const chain = Array.from({ length: 4999 }, (_, index) =>
      backup(index + 1, { needs: [`backup-${index + 2}`] }),
    );
    return judged({ copies: [primary, ...chain, backup(5000, { place })] }).scenarios.zone.rpoSeconds;
  };
  expect([lossWith(OFFSITE), lossWith(inZone('a'))]).toEqual([60, null]);
});
