import { expect, test } from 'vitest';
import { readFigure, writeDuration } from './cells';
import { readHeader } from './columns';

test.each([
  ['4 hours', 14_400],
  [' 4\u00a0HOURS ', 14_400],
  ['1H30M', 5400],
  ['1 hour and 30 minutes', 5400],
  ['1,5 h', 5400],
  ['≤ 4 hrs.', 14_400],
  ['1 440 min', 86_400],
  ['PT15M', 900],
  ['4:00:00', 14_400],
  ['26:00:00', 93_600],
  ['12:15:00 AM', 900],
  ['1:00:00 PM', 46_800],
  ['1 day, 2:00:00', 93_600],
  ['0', 0],
  ['None', null],
  ['', undefined],
  ['N/A', undefined],
])('the cell "%s" is %s', (cell, seconds) => {
  expect(readFigure(cell, 'RPO')).toBe(seconds);
});

test.each([
  ['15', /needs a unit/],
  ['0.1666667', /needs a unit/],
  ['4:00', /hours or minutes/],
  ['1,440 min', /thousands/],
  ['-1 h', /not a duration/],
  ['1 month', /not a duration/],
])('the cell "%s" is refused', (cell, cause) => {
  expect(() => readFigure(cell, 'RPO')).toThrow(cause);
});

test('a bare number takes the unit of its column', () => {
  expect(['90', '1.44E+03'].map((cell) => readFigure(cell, 'RPO', 'minutes'))).toEqual([5400, 86_400]);
});

test.each([0, 0.25, 59.999, 3601, 93_660, 1e9])('%s seconds read back exactly', (seconds) => {
  expect(readFigure(writeDuration(seconds), 'RPO')).toBe(seconds);
});

test.each([
  ['zone_rpo', 'Zone RPO', undefined],
  ['RTO (Region)', 'Region RTO', undefined],
  ['rpo.corruption', 'Corruption RPO', undefined],
  ['clusterRto', 'Cluster RTO', undefined],
  ['Recovery Point Objective (RPO)', 'rpo', undefined],
  ['Target RTO [hours]', 'rto', 'hours'],
  ['Measured RPO', undefined, undefined],
])('the header "%s" is %s', (header, field, unit) => {
  const column = readHeader(['Workload name', 'Tier', header])?.[2];
  expect([column?.field, column?.unit]).toEqual([field, unit]);
});
