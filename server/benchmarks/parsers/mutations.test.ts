import { expect, test } from 'vitest';
import { AppError } from '@/server/platform/errors';
import { LINE_LENGTH } from './limits';
import { streamsOf } from './lines';
import { OUTPUTS, runsOf } from './pastes.test-support';

const SPLINTERS = [
  '-',
  '.',
  '9'.repeat(400),
  'e999',
  'nan',
  '\n',
  '{',
  '}',
  '"',
  ';',
  ',',
  '\\u0000',
  '\\ud800',
  '\0',
  '\u001b[',
];

function runsOrNone(paste) {
  try {
    return runsOf(paste);
  } catch (error) {
    if (error instanceof AppError && error.code === 'invalid') return [];
    throw error;
  }
}

function mutate(text, below) {
  const [start, length] = [below(text.length), below(60)];
  const piece = text.slice(start, start + length);
  const middle = ['', piece.repeat(below(200)), SPLINTERS[below(SPLINTERS.length)] + piece][below(3)];
  return text.slice(0, start) + middle + text.slice(start + length);
}

function unstorable(value) {
  if (typeof value === 'number') return Number.isFinite(value) && value >= 0 ? [] : [value];
  if (typeof value === 'string') return value.isWellFormed() && !value.includes('\0') ? [] : [value];
  return Object.values(value).flatMap(unstorable);
}

test.each(OUTPUTS)('seeded damage to %s gives a refusal or sound figures', (_, output) => {
  let seed = output.length;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let round = 0; round < 200; round++) {
    let text = output;
    for (let edits = 1 + below(5); edits > 0; edits--) text = mutate(text, below) || ' ';
    expect(unstorable(runsOrNone(text)), `round ${round}`).toEqual([]);
  }
});

// An excerpt has no marks of its start or end, and a terse line or dbench's first line is whole by itself.
const WHOLE_RUNS = OUTPUTS.filter(([name]) => !['FIO_2', 'fio.terse', 'DBENCH'].includes(name));

test.each(WHOLE_RUNS)('%s, cut anywhere, is never complete with another result', (_, output) => {
  const headline = ({ metrics }) =>
    ['tps', 'readIops', 'writeIops', 'readBytesPerSecond', 'writeBytesPerSecond', 'latencyAvgMs'].map(
      (name) => metrics[name]?.toPrecision(3),
    );
  const whole = headline(runsOf(output)[0]);
  for (let end = 0; end < output.length; end += Math.ceil(output.length / 1500))
    for (const run of runsOrNone(output.slice(0, end)))
      if (!run.incomplete) expect(headline(run), `cut at ${end}`).toEqual(whole);
});

test('patterns see lines of bounded length, with no runs of spaces to backtrack over', () => {
  const [[long, spaced]] = streamsOf(`${'9'.repeat(1e6)}\na${' \t'.repeat(100)}b`);
  expect([long.text.length, spaced.text]).toEqual([LINE_LENGTH, 'a b']);
});
