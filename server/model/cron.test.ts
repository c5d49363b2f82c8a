import { expect, it } from 'vitest';
import { isValidCron, longestCronGapSeconds, nextCronRun } from './cron';

it.each([
  ['*/15 * * * *', undefined, 0.25],
  ['0 */5 * * *', undefined, 5],
  ['0 2,4 * * *', undefined, 22],
  ['@daily', undefined, 24],
  ['@daily', '', 24],
  ['0 0 0 * * *', undefined, 24],
  ['* * 0-20 * * *', undefined, 3 + 1 / 3600],
  // From Friday at 17:00 to Monday at 09:00.
  ['0 9-17 * * 1-5', undefined, 64],
  ['0 0 1 * *', undefined, 31 * 24],
  ['0 0 31 * *', undefined, 61 * 24],
  // The night when the clocks go back is an hour longer.
  ['0 0 * * *', 'America/New_York', 25],
  ['0 */6 * * *', 'Europe/Berlin', 7],
  ['0 */6 * * *', 'Australia/Lord_Howe', 6.5],
  ['0 */6 * * *', 'Asia/Kolkata', 6],
])('finds that %s in %s has at most %d hours between runs', (cron, zone, hours) => {
  expect(longestCronGapSeconds(cron, zone)).toBeCloseTo(hours * 3600, 3);
});

it("gives the next run by the zone's clock", () => {
  const next = nextCronRun('0 2 * * *', 'Asia/Kolkata', Date.parse('2026-03-02T10:00:00Z'));
  expect(next).toBe(Date.parse('2026-03-02T20:30:00Z'));
});

it.each([
  ['61 * * * *', undefined],
  ['0 0 30 2 *', undefined],
  ['2030-01-01T00:00:00', undefined],
  ['0 0 0 1 1 * 2024', undefined],
  ['0 0 * * *', 'Mars/Olympus'],
])('refuses %s in %s', (cron, zone) => {
  expect(isValidCron(cron, zone)).toBe(false);
});
