import { expect, it } from 'vitest';
import { openQuestions, withAnswers } from './answers';

it.each([
  ['zone', { node: '*', zone: undefined, region: undefined, cluster: '*' }],
  ['region', { node: '*', zone: '*', region: undefined, cluster: '*' }],
  ['everywhere', { node: '*', zone: '*', region: '*', cluster: '*' }],
])('the answer %s gives a copy no more spread than it says, however its volume is spread', (value, place) => {
  const question = { kind: 'copy-place', subject: 'nas.example.com' } as const;
  const spread = { node: '*', zone: '*', region: '*', cluster: 'self' };
  const copy = { id: 'b', kind: 'backup', source: 'csi', place: spread, question } as const;
  expect(withAnswers(copy, [{ ...question, value }]).place).toEqual(place);
});

it.each([
  [undefined, 'dc-1', 1],
  [true, undefined, 0],
])('with zoneVaries %s, the word on unlabelled nodes gives zone %s', (zoneVaries, zone, asked) => {
  const place = { node: 'n', region: 'r', cluster: 'self', zoneVaries };
  const storage = { copies: [{ id: 's', kind: 'replica' as const, place }] };
  const copy = { id: 'p', kind: 'primary', place, storage } as const;
  const answered = withAnswers(copy, [{ kind: 'cluster-zone', subject: 'nodes', value: 'dc-1' }]);
  expect([answered.place?.zone, answered.storage?.copies[0]?.place?.zone]).toEqual([zone, zone]);
  expect(openQuestions(copy)).toHaveLength(asked);
});
