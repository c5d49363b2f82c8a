import { expect, it } from 'vitest';
import { backup, judged, minutes, primary, replica } from './examples.test-support';

const codes = (given) => judged(given).findings.map(({ code }) => code);
const pair = (extra) => ({
  copies: [primary, replica('b')],
  quorums: [{ acks: 2, members: ['primary', 'in-b'], ...extra }],
});
const points = (extra) => [10, 70, 130].map((ago) => backup(ago, extra));
const skewed = { reporter: 'agent', from: 0, until: minutes(1), failures: [], skewSeconds: -90 };

it.each([
  [[], pair({ floor: 2 })],
  [['floor-of-one'], pair({ floor: 1 })],
  [['may-fall-back'], pair({ mayFallBack: true })],
  [['dies-with-namespace'], { copies: [primary, ...points({ diesWithNamespace: true })] }],
  [[], { copies: [primary, ...points({ diesWithNamespace: true }), backup(500)] }],
  [['no-cadence'], { copies: [primary, backup(5)] }],
  [['schedule-paused'], { copies: [primary], schedules: [{ id: 'nightly', paused: true }] }],
  [['future-data-time'], { copies: [primary, backup(-10)] }],
  [['clock-skew'], { copies: [primary], history: { contacts: [skewed] } }],
  [['silent'], { copies: [primary], history: { contacts: [] } }],
  [['cluster-zone', 'cluster-region'], { copies: [{ ...primary, place: { node: 'n', cluster: 'self' } }] }],
])('finds %j in case %#', (expected, given) => {
  expect(codes(given)).toEqual(expected);
});

it('assumes the worse case for a missing fact until a user supplies it', () => {
  const question = { kind: 'copy-place', subject: 'nas.example.com' } as const;
  const copies = [primary, ...points({ question, place: primary.place, needs: ['primary'] })];
  expect(judged({ copies })).toMatchObject({
    questions: [question],
    scenarios: { node: { rpoSeconds: null } },
  });
  expect(judged({ copies, history: { answers: [{ ...question, value: 'zone' }] } })).toMatchObject({
    questions: [],
    findings: [],
    scenarios: { node: { rpoSeconds: 600 }, zone: { rpoSeconds: null } },
  });
});

it('counts a logical subscriber only once a user says that it is whole', () => {
  const question = { kind: 'whole-copy', subject: 'analytics' } as const;
  const lossWith = (answers) =>
    judged({
      copies: [primary, replica('b', { partial: true, question })],
      lag: { 'in-b': 3 },
      history: { answers },
    }).scenarios.zone.rpoSeconds;
  expect(lossWith([])).toBeNull();
  expect(lossWith([{ ...question, value: 'no' }])).toBeNull();
  expect(lossWith([{ ...question, value: 'yes' }])).toBe(3);
});

it('does not count volumes of an unknown driver as apart until a user says where they are', () => {
  const question = { kind: 'volume-place', subject: 'san.example.com' } as const;
  const given = { ...pair({}), copies: [{ ...primary, question }, replica('b', { question })] };
  expect(judged(given)).toMatchObject({
    questions: [question],
    scenarios: { pod: { rpoSeconds: 0 }, node: { rpoSeconds: null }, zone: { rpoSeconds: null } },
  });
  expect(
    judged({ ...given, history: { answers: [{ ...question, value: 'node' }] } }).scenarios,
  ).toMatchObject({
    node: { rpoSeconds: 0 },
    zone: { rpoSeconds: 0 },
  });
});
