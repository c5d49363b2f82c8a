import { expect, it } from 'vitest';
import { backup, judged, primary, replica } from './examples.test-support';

const { scenarios } = judged({
  copies: [
    primary,
    replica('a'),
    backup(5, { kind: 'snapshot', id: 'local', needs: ['primary'] }),
    backup(90),
  ],
  lag: { 'in-a': 1 },
  targets: { zone: { rpoSeconds: 3600 }, ransomware: { rpoSeconds: 3600 } },
});

it('names the copy that gave the figure, the target that it misses, and the copy that looked better', () => {
  expect(scenarios.zone.explanation).toBe(
    'If zone a is lost, the best copy is backup-90, 1 h 30 min old, against a target of 1 h. ' +
      'The replica in-a does not count: it is in the same zone.',
  );
});

it('says what becomes of every copy', () => {
  expect(scenarios.zone.fates).toMatchObject([
    { copyId: 'backup-90', fate: 'wins' },
    { copyId: 'in-a', fate: 'dies', reason: 'it is in the same zone' },
    { copyId: 'local', fate: 'dies', reason: 'it needs primary, which is lost' },
    { copyId: 'primary', fate: 'dies' },
  ]);
  expect(scenarios.corruption.fates).toContainEqual(
    expect.objectContaining({ copyId: 'in-a', reason: 'it repeats the damage' }),
  );
});

it('says why nothing survives', () => {
  expect(scenarios.ransomware.explanation).toMatch(/no copy survives\..*under no lock/);
});
