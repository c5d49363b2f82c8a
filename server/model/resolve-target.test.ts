import { describe, expect, it } from 'vitest';
import { resolveTarget } from './resolve-target';

const tier = (name, targets) => ({ name, description: '', objective: 0.99, responseSeconds: 600, targets });
const gold = tier('gold', { zone: { rpoSeconds: 0, rtoSeconds: 60 } });
const bronze = tier('bronze', { node: { rpoSeconds: 3600 } });

const prefixed = (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [`highwater.dev/${key}`, String(value)]));
const resolve = (own, namespace = {}, choices = {}) =>
  resolveTarget(
    { annotations: prefixed(own), namespaceAnnotations: prefixed(namespace) },
    { tiers: [gold, bronze], ...choices },
  );

describe('annotations', () => {
  it('apply to five scenarios by default, and to three for an RPO of zero', () => {
    expect(Object.keys(resolve({ rpo: '15m' }).scenarios)).toEqual([
      'pod',
      'node',
      'zone',
      'cluster',
      'corruption',
    ]);
    expect(Object.keys(resolve({ rpo: '0' }).scenarios)).toEqual(['pod', 'node', 'zone']);
  });

  it("can name their scenarios, and set one scenario's figure", () => {
    expect(
      resolve({ rpo: '15m', rto: '1h', scenarios: ' Zone, region', 'rpo.region': '1d' }).scenarios,
    ).toEqual({
      zone: { rpoSeconds: 900, rtoSeconds: 3600, origin: 'annotation' },
      region: { rpoSeconds: 86_400, rtoSeconds: 3600, origin: 'annotation' },
    });
  });

  it.each([
    [{ rpo: '15' }, 'needs a unit'],
    [{ rto: 'soon' }, 'is not a duration'],
    [{ 'rpo.rack': '1h' }, 'names no scenario'],
    [{ rpo: '1h', scenarios: 'zone,rack' }, 'must list some of'],
    [{ tier: 'platinum' }, 'is not one of the tiers: gold, bronze'],
  ])('that cannot be read are a fault: %j', (annotations, problem) => {
    expect(resolve(annotations).faults).toMatchObject([{ message: expect.stringContaining(problem) }]);
  });

  it('opt out with a reason, but not with "false"', () => {
    expect(resolve({ ignore: 'A cache' }, { tier: 'gold' })).toEqual({
      tier: null,
      scenarios: {},
      faults: [],
      ignored: 'A cache',
    });
    expect(resolve({ ignore: 'false' }, { tier: 'gold' }).tier).toBe('gold');
  });
});

describe('precedence', () => {
  it('puts a tier set by hand over every annotation, even a bad one', () => {
    expect(resolve({ tier: 'bronze', rpo: '15', ignore: 'yes' }, {}, { byHand: gold })).toMatchObject({
      tier: 'gold',
      scenarios: { zone: { rpoSeconds: 0, origin: 'hand' } },
      faults: [],
    });
  });

  it("puts a workload's annotations over its namespace's", () => {
    expect(resolve({ rpo: '5m' }, { rpo: 'never', rto: '2h' })).toMatchObject({
      scenarios: { zone: { rpoSeconds: 300, rtoSeconds: 7200 } },
      faults: [],
    });
    expect(resolve({}, { tier: 'Gold' }).scenarios.zone.origin).toBe('namespace-annotation');
    expect(resolve({ tier: 'gold' }, { rpo: '1d', ignore: 'A sandbox' }).scenarios).toEqual({
      zone: { rpoSeconds: 0, rtoSeconds: 60, origin: 'annotation' },
    });
  });

  it("gives a rule's tier where no annotation names one", () => {
    expect(resolve({ owner: 'shop' }, {}, { byRule: gold }).scenarios.zone.origin).toBe('rule');
    expect(resolve({ tier: 'bronze' }, {}, { byRule: gold }).tier).toBe('bronze');
  });

  it("keeps the rest of a rule's tier when an annotation sets one figure", () => {
    expect(resolve({ 'rto.pod': '1h' }, {}, { byRule: gold }).scenarios).toEqual({
      pod: { rtoSeconds: 3600, origin: 'annotation' },
      zone: { rpoSeconds: 0, rtoSeconds: 60, origin: 'rule' },
    });
  });
});
