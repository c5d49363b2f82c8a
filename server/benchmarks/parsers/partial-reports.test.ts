import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseOutput } from '.';

const runsOf = (text: string) => parseOutput(Buffer.from(text)).runs;
const durations = (text: string) => runsOf(text).map(({ metrics }) => metrics.durationSeconds);

const text = (clock: number, seconds: number, bandwidth = '1024KiB') => `
log: (groupid=0, jobs=1): err= 0: pid=7: Mon Mar  2 10:00:${clock} 2026
  write: IOPS=256, BW=${bandwidth}/s (1049kB/s)(852KiB/${seconds * 1000}msec); 0 zone resets
Run status group 0 (all jobs):
`;
const json = (clock: number, seconds: number) =>
  `${JSON.stringify({
    'fio version': 'fio-3.33',
    timestamp_ms: clock * 1000,
    jobs: [{ jobname: 'log', write: { iops: 256, bw: 1024, runtime: seconds * 1000 } }],
  })}\n`;

test.each([text, json])(
  'the reports of --status-interval are one run, and other runs are not (%#)',
  (report) => {
    expect(durations(report(15, 5) + report(20, 10) + report(20, 10.05))).toEqual([10.05]);
    expect(durations(report(15, 5) + report(40, 10))).toEqual([5, 10]);
    expect(durations(report(20, 10) + report(20, 10.05))).toEqual([10, 10.05]);
  },
);

test.each([
  ['8Mibit', 2 ** 20],
  ['8Mbit', 1e6],
])("fio's %s/s is read as bytes", (bandwidth, bytes) => {
  expect(runsOf(text(15, 5, bandwidth))[0]?.metrics.writeBytesPerSecond).toBe(bytes);
});

test('a terse line that is cut in its last fields is incomplete, as more jobs may follow', () => {
  const [line = ''] =
    /^3;fio.*%(?=;[a-z]|$)/m.exec(readFileSync(`${import.meta.dirname}/fixtures/fio.terse`, 'utf8')) ?? [];
  const head = line.replace(/%;[a-z].*/, '%');
  expect(runsOf(`${head};sda;1;2;3;4;5;6;7;81.43%`)[0]?.incomplete).toBeUndefined();
  for (const cut of [head.slice(0, -2), `${head};sda;1;2`]) expect(runsOf(cut)[0]?.incomplete).toBeDefined();
});

test("a full dbench run that is cut after its summary's first line is not taken for a quick one", () => {
  const summary = 'Random Read/Write IOPS: 9000/4000. BW: 300MiB/s / 100MiB/s\n';
  expect(runsOf(`Testing Read IOPS...\n${summary}`)[0]?.incomplete).toBeUndefined();
  expect(runsOf(`Testing Read IOPS...\nTesting Read Latency...\n${summary}`)[0]?.incomplete).toBeDefined();
});
