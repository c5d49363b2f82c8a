import { describe, expect, it } from 'vitest';
import { assess } from './assess';
import { backup, example, judged, minutes, NOW, primary, replica } from './examples.test-support';
import { exposureSegments } from './timeline';

const targets = { zone: { rpoSeconds: 3600 } };
const contact = (until, failures = []) => ({ contacts: [{ reporter: 'agent', from: 0, until, failures }] });

describe('lost evidence', () => {
  const silent = { copies: [primary, backup(5)], targets, history: contact(NOW) };

  it('turns met into unknown, and shows what could be recovered as of last contact', () => {
    expect(judged(silent, NOW - 1).status).toBe('met');
    expect(judged(silent, NOW, { zone: 'within' }).scenarios.zone).toMatchObject({
      status: 'unknown',
      rpoSeconds: null,
      lastKnown: { copyId: 'backup-5', dataTime: minutes(-5) },
    });
  });

  it.each(['breached', 'unprotected'] as const)('leaves %s as it was', (standing) => {
    expect(judged(silent, NOW, { zone: standing }).status).toBe(standing);
  });

  it('keeps a breach going in history', () => {
    const subject = example({ ...silent, copies: [primary, backup(90)] });
    const segments = exposureSegments(subject, 'zone', { from: minutes(-10), until: minutes(60) });
    expect(new Set(segments.map(({ standing }) => standing))).toEqual(new Set(['breached']));
  });

  it('from one source matters only where no other evidence meets the target', () => {
    const history = contact(minutes(1), [{ name: 'backups' }]);
    expect(judged({ ...silent, history }).status).toBe('unknown');
    const copies = [...silent.copies, replica('b')];
    expect(judged({ copies, lag: { 'in-b': 2 }, targets, history }).status).toBe('met');
  });
});

it('doubts only the copies of a source that has not confirmed them since it failed', () => {
  const subject = example({
    copies: [primary, backup(5)],
    targets: { ...targets, pod: { rpoSeconds: 0 } },
  });
  const claim = { type: 'doubt', cause: 'unconfirmed', source: 'backups' } as const;
  subject.history.facts.push({ reporter: 'agent', from: NOW, until: Infinity, claim });
  expect(assess(subject, NOW)).toMatchObject({
    scenarios: { pod: { status: 'met' }, zone: { status: 'unknown' } },
    findings: expect.arrayContaining([expect.objectContaining({ code: 'unconfirmed' })]),
  });
});

describe('a data time in the future', () => {
  it('never makes a restore point count, even once that time has passed', () => {
    const given = { copies: [primary, backup(-10, { usableFrom: NOW })], targets };
    expect([NOW, minutes(11)].map((at) => judged(given, at).status)).toEqual(['unprotected', 'unprotected']);
  });

  it('never makes a replica count', () => {
    expect(judged({ copies: [primary, replica('b')], lag: { 'in-b': -600 }, targets }).status).toBe(
      'unknown',
    );
  });
});

it('is unknown where a target cannot be read, and shows figures where there is none', () => {
  const copies = [primary, backup(5)];
  expect(judged({ copies, meta: { annotations: { 'highwater.dev/rpo': '15' } } }).status).toBe('unknown');
  expect(judged({ copies })).toMatchObject({ status: 'no-target', scenarios: { zone: { rpoSeconds: 300 } } });
});

it('is as exposed as its worst dataset, and shows how far apart they are', () => {
  const subject = example({ copies: [primary, backup(5)], targets });
  const always = { reporter: 'agent', from: minutes(-80), until: Infinity };
  subject.history.facts.push(
    { ...always, claim: { type: 'dataset', dataset: { id: 'index' } } },
    { ...always, claim: { type: 'copy', datasetId: 'index', copy: primary } },
    { ...always, claim: { type: 'copy', datasetId: 'index', copy: backup(80) } },
  );
  expect(assess(subject, NOW).scenarios.zone).toMatchObject({
    status: 'breached',
    datasetId: 'index',
    rpoSeconds: 4800,
    skewSeconds: 4500,
  });
});

describe('a workload that vanishes', () => {
  function vanished(given, at = minutes(2)) {
    const subject = example({ copies: [primary, backup(5)], ...given });
    for (const fact of subject.history.facts) fact.until = minutes(1);
    return assess(subject, at);
  }

  it('is unknown, with its restore points on show, until someone retires it', () => {
    expect(vanished({ targets })).toMatchObject({
      status: 'unknown',
      vanishedAt: minutes(1),
      datasets: [{ copies: [{ id: 'backup-5' }, { id: 'primary' }] }],
    });
    expect(vanished({ targets, history: { retiredAt: [minutes(2)] } })).toBeNull();
  });

  it('is simply gone if it had no target', () => {
    expect(vanished({})).toBeNull();
  });
});

it('is never met with no dataset, or by a primary that holds only some of the data', () => {
  const pod = { pod: { rpoSeconds: 60 } };
  const empty = example({ copies: [], targets: pod });
  empty.history.facts = empty.history.facts.filter(({ claim }) => claim.type === 'workload');
  expect(assess(empty, NOW).status).toBe('unknown');
  expect(judged({ copies: [{ ...primary, partial: true }], targets: pod }).status).toBe('unprotected');
});

it('is unknown where the only survivor has no lag sample, but breached where a backup is too old', () => {
  expect(judged({ copies: [primary, replica('b')], targets }).status).toBe('unknown');
  expect(judged({ copies: [primary, replica('b'), backup(90)], targets }).status).toBe('breached');
});

it('is unknown after a report that could not be read, even with no target', () => {
  const subject = example({ copies: [primary] });
  const claim = { type: 'doubt', cause: 'invalid' } as const;
  subject.history.facts.push({ reporter: 'agent', from: NOW, until: Infinity, claim });
  expect(assess(subject, NOW)).toMatchObject({ status: 'unknown', findings: [{ code: 'invalid' }] });
});
