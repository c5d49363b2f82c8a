import { expect, it } from 'vitest';
import { assess } from './assess';
import { backup, example, judged, NOW, OFFSITE, primary, replica } from './examples.test-support';
import { joinClusters } from './join-clusters';

const meta = { annotations: { 'highwater.dev/rpo': '1h', 'highwater.dev/scenarios': 'zone' } };

it('does not take standbys that wait for each other to be synchronous with their primary', () => {
  const subject = example({ copies: [primary], identity: { system: 'db' }, meta });
  const { history } = example({
    copies: [replica('b'), replica('c')],
    identity: { system: 'db', standby: true },
    quorums: [{ acks: 2, members: ['in-b', 'in-c'] }],
    lag: { 'in-b': 7, 'in-c': 7 },
  });
  subject.history = joinClusters(subject.history, [{ cluster: 'dr', path: 'shop/db', history }]);
  expect(assess(subject, NOW).scenarios.zone.rpoSeconds).toBe(7);
});

it("does not let one primary's quorum vouch for what a second one takes", () => {
  const { scenarios } = judged({
    copies: [primary, replica('b'), replica('c', { kind: 'primary' })],
    quorums: [{ acks: 2, members: ['primary', 'in-b'] }],
    lag: { 'in-b': 7 },
    meta,
  });
  expect(scenarios.zone.rpoSeconds).toBe(7);
});

it("does not take a bucket outside the standby's region to be outside the primary's", () => {
  const question = { kind: 'bucket-region', subject: 'backups' } as const;
  const subject = example({ copies: [primary], identity: { system: 'db' }, meta });
  const { history } = example({
    copies: [replica('b'), backup(5, { place: { ...OFFSITE, region: undefined }, question })],
    identity: { system: 'db', standby: true },
    history: { answers: [{ ...question, value: 'other' }] },
  });
  subject.history = joinClusters(subject.history, [{ cluster: 'dr', path: 'shop/db', history }]);
  const { zone, region } = assess(subject, NOW).scenarios;
  expect([zone.rpoSeconds, region.rpoSeconds]).toEqual([300, null]);
});
