import { describe, expect, it } from 'vitest';
import { daysOf, periodLabel, periodSchema, previousPeriod, resolvePeriod } from './period';

const NOW = Date.parse('2026-12-10T12:00:00Z');
const span = (from: string, until: string) => ({ from: Date.parse(from), until: Date.parse(until) });
const resolve = (request: object, zone = 'UTC') => resolvePeriod(periodSchema.parse(request), zone, NOW);

describe('a period', () => {
  it.each([
    [{ month: '2026-03' }, 'Europe/Berlin', '2026-02-28T23:00Z', '2026-03-31T22:00Z', 'March 2026'],
    [{ month: '2026-10' }, 'Europe/Berlin', '2026-09-30T22:00Z', '2026-10-31T23:00Z', 'October 2026'],
    [{ month: '2024-02' }, 'Asia/Kolkata', '2024-01-31T18:30Z', '2024-02-29T18:30Z', 'February 2024'],
    [{ quarter: '2026-Q1' }, 'America/New_York', '2026-01-01T05:00Z', '2026-04-01T04:00Z', 'Q1 2026'],
    [{ quarter: '2025-Q4' }, 'Pacific/Auckland', '2025-09-30T11:00Z', '2025-12-31T11:00Z', 'Q4 2025'],
    // Paraguay went from 23:59:59 on 30 September 2023 to 01:00 on 1 October.
    [{ month: '2023-10' }, 'America/Asuncion', '2023-10-01T04:00Z', '2023-11-01T03:00Z', 'October 2023'],
    [{ month: '2023-09' }, 'America/Asuncion', '2023-09-01T04:00Z', '2023-10-01T04:00Z', 'September 2023'],
    // Cuba had two midnights on 1 November 2020. The month begins at the first.
    [{ month: '2020-11' }, 'America/Havana', '2020-11-01T04:00Z', '2020-12-01T05:00Z', 'November 2020'],
    [{ month: '2020-10' }, 'America/Havana', '2020-10-01T04:00Z', '2020-11-01T04:00Z', 'October 2020'],
    [
      { firstDay: '2026-03-29', lastDay: '2026-03-29' },
      'Europe/Berlin',
      '2026-03-28T23:00Z',
      '2026-03-29T22:00Z',
      '29 Mar 2026',
    ],
    [
      { firstDay: '2026-12-01', lastDay: '2026-12-10' },
      'UTC',
      '2026-12-01T00:00Z',
      '2026-12-10T12:00Z',
      '1 Dec 2026 to 10 Dec 2026, 12:00',
    ],
  ])('%o in %s runs from %s to %s', (request, zone, from, until, label) => {
    expect(resolve(request, zone)).toEqual(span(from, until));
    expect(periodLabel(span(from, until), zone)).toBe(label);
  });

  it.each([
    [{ firstDay: '2026-03-10', lastDay: '2026-03-09' }, 'runs backwards'],
    [{ from: '2026-03-10T00:00:00Z', to: '2026-03-10T00:00:00Z' }, 'runs backwards'],
    [{ month: '2027-01' }, 'is in the future'],
    [{ month: '2026-12' }, 'ends in the future'],
    [{ firstDay: '2026-12-01', lastDay: '2026-12-11' }, 'ends in the future'],
    [{ firstDay: '2024-01-01', lastDay: '2026-01-01' }, 'at most 400 days'],
    [{ month: '1969-12' }, 'before 1970'],
    [{ month: '2026-13' }, 'must be a month'],
    [{ firstDay: '2026-02-30', lastDay: '2026-03-01' }, 'must be a date'],
    [{ firstDay: '2026-03-01' }, 'needs lastDay'],
    [{ month: '2026-03', quarter: '2026-Q1' }, 'in one way'],
    [{}, 'in one way'],
  ])('%o is refused: %s', (request, reason) => {
    expect(() => resolve(request)).toThrow(reason);
  });

  it('follows the calendar unit before it, or else as long a stretch', () => {
    const before = (request: object) => previousPeriod(resolve(request, 'Europe/Berlin'), 'Europe/Berlin');
    expect(before({ month: '2026-04' })).toEqual(span('2026-02-28T23:00Z', '2026-03-31T22:00Z'));
    expect(before({ quarter: '2026-Q1' })).toEqual(span('2025-09-30T22:00Z', '2025-12-31T23:00Z'));
    expect(before({ firstDay: '2026-06-08', lastDay: '2026-06-14' })).toEqual(
      span('2026-05-31T22:00Z', '2026-06-07T22:00Z'),
    );
  });

  it.each([
    ['2026-03', 'Europe/Berlin', 31, { '2026-03-29': 23 }],
    ['2026-10', 'Europe/Berlin', 31, { '2026-10-25': 25 }],
    ['2023-10', 'America/Asuncion', 31, { '2023-10-01': 23 }],
    ['2025-11', 'America/Havana', 30, { '2025-11-02': 25 }],
    ['2026-04', 'Asia/Kolkata', 30, {}],
  ])('%s in %s has %i days, of 24 hours but for %o', (month, zone, count, odd) => {
    const hours = daysOf(resolve({ month }, zone), zone).map(({ date, from, until }) => [
      date,
      (until - from) / 3_600_000,
    ]);
    expect(hours).toHaveLength(count);
    expect(Object.fromEntries(hours.filter(([, length]) => length !== 24))).toEqual(odd);
  });
});
