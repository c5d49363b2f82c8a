import { expect, test } from 'vitest';
import { defaultPeriod, monitoredPeriods, toPeriod } from './periods';

const at = Date.parse;

test('the default is last month, or this one where monitoring began in it', () => {
  const now = at('2026-03-31T12:00:00Z');
  const since = (time: string) => ({ timeZone: 'UTC', monitoredSince: at(time) });
  expect(defaultPeriod(since('2025-06-01T00:00:00Z'), now)).toMatchObject({
    month: '2026-02',
    quarter: '2025-Q4',
  });
  expect(defaultPeriod(since('2026-03-01T00:00:00Z'), now)).toMatchObject({
    month: '2026-03',
    quarter: '2026-Q1',
  });
  expect(defaultPeriod({ timeZone: 'UTC', monitoredSince: null }, now).month).toBe('2026-03');
});

test('months begin in the organisation’s time zone', () => {
  const calendar = { timeZone: 'Asia/Tokyo', monitoredSince: at('2026-10-31T16:00:00Z') };
  expect(monitoredPeriods('month', calendar, at('2026-12-31T16:00:00Z'))).toEqual([
    { value: '2027-01', label: 'January 2027, so far' },
    { value: '2026-12', label: 'December 2026' },
    { value: '2026-11', label: 'November 2026' },
  ]);
});

test('a month or quarter under way is asked for as its days so far', () => {
  const now = at('2026-11-24T16:00:00Z');
  const picked = defaultPeriod({ timeZone: 'Asia/Tokyo', monitoredSince: now }, now);
  const asked = (change: object) => toPeriod({ ...picked, ...change }, 'Asia/Tokyo', now);
  expect(asked({})).toEqual({ firstDay: '2026-11-01', lastDay: '2026-11-25' });
  expect(asked({ period: 'quarter' })).toEqual({ firstDay: '2026-10-01', lastDay: '2026-11-25' });
  expect(asked({ month: '2026-10' })).toEqual({ month: '2026-10' });
});
