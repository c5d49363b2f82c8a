import { describe, expect, it } from 'vitest';
import { assess } from './assess';
import { backup, example, minutes, NOW, primary, replica } from './examples.test-support';
import type { Claim, Copy } from './facts';

const meta = { annotations: { 'highwater.dev/rpo': '1h', 'highwater.dev/scenarios': 'zone' } };

/** A backup script makes its first report at NOW. */
function withScript(copies: Copy[], agents: Copy[] = [primary]) {
  const subject = example({ copies: agents, lag: { 'in-b': 2 }, meta });
  const claims: Claim[] = [
    { type: 'workload', meta: {} },
    { type: 'dataset', dataset: { id: 'data' } },
    ...copies.map((copy): Claim => ({ type: 'copy', datasetId: 'data', copy })),
  ];
  const said = { reporter: 'script', from: NOW, until: Infinity };
  subject.history.facts.push(...claims.map((claim) => ({ ...said, claim })));
  subject.history.contacts.push({ ...said, failures: [] });
  return subject;
}

describe('a script beside the agent', () => {
  it('has its first backup counted from when that was usable', () => {
    const subject = withScript([backup(10)]);
    expect([-11, -9, 1].map((at) => assess(subject, minutes(at)).status)).toEqual([
      'unprotected',
      'met',
      'met',
    ]);
  });

  it('does not hide that the agent saw the workload deleted', () => {
    const subject = withScript([backup(10)]);
    for (const fact of subject.history.facts) if (fact.reporter === 'agent') fact.until = minutes(1);
    expect(assess(subject, minutes(2))).toMatchObject({
      status: 'unknown',
      vanishedAt: minutes(1),
      datasets: [{ copies: [{ id: 'backup-10' }, { id: 'primary' }] }],
    });
  });

  it("means the agent's primary by a primary of its own", () => {
    const copies: Copy[] = [{ id: 'db', kind: 'primary' }, backup(10, { needs: ['db'] })];
    const { zone, corruption } = assess(withScript(copies, [primary, replica('b')]), NOW).scenarios;
    expect([zone.rpoSeconds, corruption.rpoSeconds]).toEqual([2, 600]);
    expect(zone.fates).toHaveLength(3);
  });
});
