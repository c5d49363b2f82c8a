import { expect, it } from 'vitest';
import { formatDuration, parseDuration } from './duration';

it.each([
  ['0', 0],
  ['90s', 90],
  ['15m', 900],
  ['1h30m', 5400],
  ['1d', 86_400],
  ['15 min', 900],
  ['PT15M', 900],
  ['P1DT2H', 93_600],
  ['1.5h', 5400],
  [' 1 Hour  30 minutes\n', 5400],
  ['15\u00a0min', 900],
  ['500ms', 0.5],
])('reads %j as %d seconds', (text, seconds) => {
  expect(parseDuration(text)).toBe(seconds);
});

it.each([
  '',
  '15',
  '-5m',
  '1,5h',
  '15M',
  'P1M',
  '1 month',
  '1y',
  '15 parsecs',
  '1h or so',
  'PT',
  'PT1.2.3S',
  '1e3s',
])('refuses %j', (text) => expect(parseDuration(text)).toBeNull());

it.each([
  [0, '0 s'],
  [0.04, '0.1 s'],
  [59.2, '1 min'],
  [252, '4 min 12 s'],
  [3601, '1 h 1 min'],
  [4800, '1 h 20 min'],
  [86_399, '1 d'],
  [90_001, '1 d 2 h'],
])('writes %d seconds as %s, which is never less', (seconds, text) => {
  expect(formatDuration(seconds)).toBe(text);
});
