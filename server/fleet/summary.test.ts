import { expect, it } from 'vitest';
import { assess } from '../model/assess';
import { backup, example, minutes, NOW, primary } from '../model/examples.test-support';
import { rowOf, summaryOf } from './summary';

it('ages the figure that an explanation quotes, though another dataset is more exposed', () => {
  const subject = example({
    copies: [primary, backup(5, { schedule: 'nightly' })],
    schedules: [{ id: 'nightly', paused: true }],
    targets: { zone: { rpoSeconds: 3600 } },
  });
  const always = { reporter: 'agent', from: minutes(-20), until: Infinity };
  subject.history.facts.push(
    { ...always, claim: { type: 'dataset', dataset: { id: 'index' } } },
    { ...always, claim: { type: 'copy', datasetId: 'index', copy: primary } },
    { ...always, claim: { type: 'copy', datasetId: 'index', copy: backup(20) } },
  );
  const identity = { id: '1', cluster: 'prod', namespace: 'shop', kind: 'StatefulSet', name: 'search' };
  expect(rowOf(identity, summaryOf(assess(subject, NOW)), 120_000).scenarios.zone).toMatchObject({
    rpoSeconds: 22 * 60,
    explanation: expect.stringContaining('backup-5, 7 min old'),
  });
});
