import { expect, it } from 'vitest';
import { belongs, scopeLabel, scopeSchema } from './scope';

const history = (...tiers: (string | null)[]) =>
  tiers.map((tier) => ({ terms: { tier, application: 'shop', objective: 1, scenarios: {}, ignored: null } }));

it('holds a workload that was in the tier or application at any time', () => {
  expect(belongs({ kind: 'tier', name: 'Gold' }, history('Gold', null))).toBe(true);
  expect(belongs({ kind: 'tier', name: 'Gold' }, history('Silver', null))).toBe(false);
  expect(belongs({ kind: 'application', name: 'shop' }, history(null))).toBe(true);
  expect(belongs({ kind: 'application', name: 'Gold' }, history('Gold'))).toBe(false);
});

it('holds no workload that never existed in the period', () => {
  expect(belongs({ kind: 'organisation' }, [])).toBe(false);
});

it('is the organisation unless one is named', () => {
  expect(scopeLabel(scopeSchema.parse(undefined))).toBe('Whole organisation');
  expect(scopeLabel(scopeSchema.parse({ kind: 'namespace', name: ' shop ', cluster: 'prod' }))).toBe(
    'Namespace shop in prod',
  );
  expect(scopeSchema.safeParse({ kind: 'tier', name: ' ' }).success).toBe(false);
});
