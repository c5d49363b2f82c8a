import { expect, test } from 'vitest';
import { counted, summarise, unavailable } from './outcome';

test('a runner that crashes, or finds no tests, is a failure', () => {
  expect(counted(false, { passed: 7 }).failed).toBe(1);
  expect(counted(true, {}).failed).toBe(1);
  expect(counted(false, { passed: 7, failed: 3 }).failed).toBe(3);
  expect(counted(true, { passed: 7 }).failed).toBe(0);
});

test('a suite that lacks its program is named with the install command, and fails only in CI', () => {
  const outcomes = new Map([
    ['unit', counted(true, { passed: 7 })],
    ['pages', unavailable('Chromium', 'apt-get install chromium')],
  ]);
  expect(summarise(outcomes, false)).toEqual({
    text: 'unit: ok (7)\npages: SKIPPED, needs Chromium. Install with: apt-get install chromium\n7 passed, 0 failed',
    succeeded: true,
  });
  expect(summarise(outcomes, true)).toMatchObject({
    succeeded: false,
    text: expect.stringMatching(/1 failed$/),
  });
});
