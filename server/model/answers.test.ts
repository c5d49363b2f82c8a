import { expect, it } from 'vitest';
import { withAnswers } from './answers';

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
