import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { OUTPUT_LIMIT_BYTES, parseOutput } from './index';
import { fixture, OUTPUTS, PASTES, runsOf } from './pastes.test-support';

test.each(OUTPUTS)('%s reads the same however it is pasted', (_, output) => {
  for (const [way, paste] of Object.entries(PASTES))
    expect(runsOf(paste(output)), way).toEqual(runsOf(output));
});

test.each(OUTPUTS)('%s reads the same after any other run', (_, output) => {
  for (const [name, before] of OUTPUTS) {
    // These two are one run in two formats.
    if (name === 'fio.terse' && output === fixture('fio-json.txt')) continue;
    expect(runsOf(`${before}\n${output}`), name).toEqual([...runsOf(before), ...runsOf(output)]);
  }
});

test('separates the interleaved logs of two pods', () => {
  const outputs = [fixture('pgbench-progress.txt'), fixture('pgbench-scripts.txt')];
  const [a, b] = outputs.map((output) => output.split('\n'));
  const log = a.map((line, index) => `[pod/a/main] ${line}\n[pod/b/main] ${b[index] ?? ''}`).join('\n');
  expect(runsOf(log)).toEqual(outputs.flatMap(runsOf));
});

test('keeps the text as it was, less NULs', () => {
  const text = `\u001b[1m$ ping\r\n${fixture('ping.txt')}`;
  expect(parseOutput(Buffer.from(`${text}\0`)).text).toBe(text);
});

test.each([
  ['nothing', '', /empty.*pgbench.*sysbench.*fio.*Kubestr.*dbench.*bonnie/],
  ['prose', 'We ran pgbench and got 500 tps.', /No benchmark result.*sysbench/],
  ['a CPU test', fixture('sysbench-cpu.txt'), /OLTP or fileio/],
  ['half of a JSON', fixture('fio-json.txt').slice(0, 5000), /cut short/],
  ['too many runs', fixture('ping.txt').repeat(201), /more than 200 runs/],
  ['too many lines', 'a\n'.repeat(200_001), /more than 200,000 lines/],
  ['too many bytes', new Uint8Array(OUTPUT_LIMIT_BYTES + 1), /16 MiB/],
])('refuses %s', (_, paste, message) => {
  expect(() => runsOf(paste)).toThrow(message);
});

const folder = process.env.HIGHWATER_TEST_SAMPLES;
const sample = (file) => readFileSync(path.join(folder, 'public', file), 'utf8');

function expectFigures(metrics, expected, where) {
  for (const [name, value] of Object.entries(expected))
    expect(Math.abs(metrics[name] / value - 1), `${where}: ${name}`).toBeLessThan(0.01);
}

for (const { file, tool, expect: label } of folder ? JSON.parse(sample('expected.json')) : [])
  test(`the public sample ${file} gives its values`, () => {
    const { incomplete = false, jobs = [], ...figures } = label;
    for (const [way, paste] of Object.entries(PASTES)) {
      // A log has one container's prefix, not two.
      if (way.endsWith('prefix') && file.includes('log-prefix')) continue;
      const runs = runsOf(paste(sample(file)));
      expect(
        runs.map((run) => [run.tool, 'incomplete' in run]),
        way,
      ).toEqual([[tool, incomplete]]);
      expectFigures(runs[0].metrics, figures, way);
      if (Object.keys(label).length === 0) expect(runs[0].metrics).toEqual({});
      jobs.forEach(({ name, ...ofJob }, index) => {
        expect(runs[0].jobs[index].name).toBe(name);
        expectFigures(runs[0].jobs[index].metrics, ofJob, way);
      });
    }
  });
