import { describe, expect, it } from 'vitest';
import { backup, inZone, judged, minutes, primary, replica } from './examples.test-support';

const GIB = 1024 ** 3;
const partsOf = ({ rto }) => Object.fromEntries(rto.parts.map((part) => [part.name, part]));

// YugabyteDB's published timeouts: an election after 3 s, and 15 s for a silent peer.
const failover = {
  automatic: true,
  detectSeconds: { low: 3, high: 15 },
  promoteSeconds: { low: 0, high: 1 },
};
const seen = (part, seconds, minutesAgo = 60) => ({
  scenario: 'zone' as const,
  copyKind: 'replica' as const,
  part,
  seconds,
  at: minutes(-minutesAgo),
});

function raft(zones, { measured = [], standby = {} } = {}) {
  const copies = [primary, ...zones.map((zone) => replica(zone, standby))];
  const members = copies.map(({ id }) => id);
  const quorums = [{ acks: 2, members, voters: members }];
  const targets = { zone: { rpoSeconds: 0, rtoSeconds: 60 } };
  return judged({ copies, quorums, recovery: { failover, measured }, targets }).scenarios.zone;
}

describe('failover', () => {
  it('adds up five parts, each with its basis, and is judged at the slow end', () => {
    const zone = raft(['b', 'c']);
    expect(zone.rto.parts).toMatchObject([
      { name: 'detect', low: 3, high: 15, basis: 'modelled' },
      { name: 'decide', high: 0 },
      { name: 'restore', high: 1, basis: 'modelled' },
      { name: 'replay', high: 0 },
      { name: 'reconnect', high: 10, basis: 'assumed' },
    ]);
    expect(zone).toMatchObject({ status: 'met', rtoSeconds: 26 });
  });

  it("waits for the tier's response time where two sites have no third voter, whatever was once seen", () => {
    const zone = raft(['b'], { measured: [seen('decide', 0)] });
    expect(partsOf(zone).decide).toMatchObject({ high: 600, basis: 'assumed' });
    expect(zone.status).toBe('at-risk');
  });

  it('uses the latest measurement, with its date', () => {
    const zone = raft(['b', 'c'], { measured: [seen('detect', 90, 10), seen('detect', 4, 500)] });
    expect(partsOf(zone).detect).toMatchObject({ high: 90, basis: 'measured', measuredAt: minutes(-10) });
    expect(zone.status).toBe('breached');
  });

  it('adds pending log to RTO and not to RPO, though an earlier replay was quick', () => {
    const zone = raft(['b', 'c'], { standby: { replayBytes: 16 * GIB }, measured: [seen('replay', 1)] });
    expect(partsOf(zone).replay.high).toBe(1024);
    expect(zone).toMatchObject({ rpoSeconds: 0, status: 'at-risk' });
  });
});

describe('a volume that outlives its node', () => {
  const decideSeconds = (zones, floor, automatic = true) => {
    const copies = zones.map((zone) => replica(zone));
    const storage = {
      copies,
      quorums: [{ acks: copies.length, members: copies.map(({ id }) => id), floor }],
    };
    const recovery = automatic ? { reschedule: { automatic } } : {};
    const { node } = judged({ copies: [{ ...primary, storage }], recovery, targets: {} }).scenarios;
    return partsOf(node).decide.high;
  };

  it('moves by itself only where something fences the node', () => {
    expect([decideSeconds(['a', 'b', 'c'], 2), decideSeconds(['a', 'b', 'c'], 2, false)]).toEqual([0, 600]);
  });

  it('needs a person where too few replicas are left to take writes', () => {
    expect([decideSeconds(['a', 'b'], 1), decideSeconds(['a', 'b'], 2)]).toEqual([0, 600]);
  });
});

describe('a restore', () => {
  const restore = (recovery) =>
    judged({
      copies: [primary, backup(5)],
      sizeBytes: 1000 * GIB,
      recovery,
      targets: { zone: { rtoSeconds: 3600 } },
    }).scenarios.zone;

  it('that is too slow only at an assumed rate is at risk', () => {
    expect(restore({}).status).toBe('at-risk');
    expect(partsOf(restore({})).restore.basis).toBe('assumed');
  });

  it('that is too slow at a reported rate is breached', () => {
    expect(restore({ restoreBytesPerSecond: GIB / 10 }).status).toBe('breached');
    expect(restore({ restoreBytesPerSecond: GIB }).status).toBe('met');
  });
});

it('meets a target only by one copy that meets RPO and RTO together, and shows the quicker one', () => {
  const zone = (rpoSeconds) =>
    judged({
      copies: [primary, backup(1), replica('b', { place: inZone('b') })],
      lag: { 'in-b': 600 },
      sizeBytes: 1000 * GIB,
      recovery: { failover, restoreBytesPerSecond: GIB / 10 },
      targets: { zone: { rpoSeconds, rtoSeconds: 60 } },
    }).scenarios.zone;
  expect(zone(120)).toMatchObject({
    status: 'breached',
    copyId: 'backup-1',
    quicker: { copyId: 'in-b', rpoSeconds: 600, rtoSeconds: 26 },
  });
  expect(zone(600).status).toBe('met');
});
