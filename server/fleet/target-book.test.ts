import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesPattern } from './target-book';

test('a pattern matches as the regular expression that it stands for', () => {
  const over = (...letters: string[]) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  fc.assert(
    fc.property(over('a', '.', '*'), over('a', '.'), (pattern, name) => {
      const expression = new RegExp(`^${pattern.replaceAll('.', '\\.').replaceAll('*', '.*')}$`);
      expect(matchesPattern(pattern, name)).toBe(expression.test(name));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
