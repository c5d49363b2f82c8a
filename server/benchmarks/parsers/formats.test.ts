import { expect, test } from 'vitest';
import * as written from './fixtures/written';
import { fixture, runsOf } from './pastes.test-support';

const MIB = 2 ** 20;

test.each([
  [
    'pgbench 15',
    fixture('pgbench-progress.txt'),
    'pgbench',
    { tps: 781.77837, latencyAvgMs: 2.55, overLimitTransactions: 450 },
  ],
  ['pgbench 9', written.PGBENCH_9, 'pgbench', { tps: 320.25, latencyAvgMs: undefined }],
  ['ysql_bench', `$ ysql_bench -t 100\n${written.PGBENCH_9}`, 'ysql_bench', { tps: 320.25 }],
  [
    'sysbench OLTP',
    fixture('sysbench-oltp.txt'),
    'sysbench',
    { tps: 129.15, queriesPerSecond: 799.72, latencyP95Ms: 5.09 },
  ],
  ['a sysbench excerpt', written.SYSBENCH_EXCERPT, 'sysbench', { tps: 2500, latencyAvgMs: 6.4 }],
  [
    'sysbench fileio',
    fixture('sysbench-fileio.txt'),
    'sysbench',
    { readIops: 10754.88, writeBytesPerSecond: 112.03 * MIB, tps: undefined },
  ],
  [
    'sysbench 0.4 fileio',
    written.SYSBENCH_OLD_FILEIO,
    'sysbench',
    { readIops: 600, writeBytesPerSecond: 6.25 * MIB },
  ],
  [
    'fio text',
    fixture('fio.txt'),
    'fio',
    { readIops: 16900 + 16600, writeBytesPerSecond: 18 * MIB, fsyncAvgMs: 0.39969, fsyncP99Ms: 3.884 },
  ],
  [
    'fio JSON',
    fixture('fio-json.txt'),
    'fio',
    { readBytesPerSecond: 69214625 + 68179372, writeIops: 2299.7003, fsyncAvgMs: 0.39969 },
  ],
  [
    'fio terse 3',
    fixture('fio.terse'),
    'fio',
    { readIops: 16898 + 16645, readBytesPerSecond: (67592 + 66581) * 1024 },
  ],
  ['fio terse 5', fixture('fio-5.terse'), 'fio', { readIops: 13253, writeBytesPerSecond: 56213 * 1024 }],
  ['fio 2', written.FIO_2, 'fio', { readIops: 500, readBytesPerSecond: 2000 * 1024, latencyAvgMs: 1.99 }],
  ['Kubestr text', written.KUBESTR, 'kubestr', { readIops: 1500.5, readBytesPerSecond: 6002 * 1024 }],
  ['Kubestr JSON', written.KUBESTR_JSON, 'kubestr', { writeIops: 700, readIops: undefined }],
  [
    'dbench',
    written.DBENCH,
    'dbench',
    { readIops: 12500, readBytesPerSecond: 250 * MIB, writeBytesPerSecond: 100 * MIB },
  ],
  [
    'bonnie++',
    fixture('bonnie.txt'),
    'bonnie++',
    { writeBytesPerSecond: 85153 * 1024, readBytesPerSecond: undefined },
  ],
  [
    'a bonnie++ table',
    fixture('bonnie.txt').replace(/^1\.98,.*/m, ''),
    'bonnie++',
    { writeBytesPerSecond: 83.2 * MIB },
  ],
  ['ping', fixture('ping.txt'), 'rtt', { latencyAvgMs: 0.079, latencyStddevMs: 0.038 }],
  [
    'BusyBox ping',
    '4 packets transmitted, 3 packets received\nround-trip min/avg/max = 1.0/2.5/4.0 ms',
    'rtt',
    { latencyAvgMs: 2.5, failedTransactions: 1 },
  ],
])('reads %s', (_, output, tool, expected) => {
  const runs = runsOf(output);
  expect(runs.map((run) => [run.tool, run.incomplete])).toEqual([[tool, undefined]]);
  for (const [name, value] of Object.entries(expected))
    expect(runs[0].metrics[name], name).toEqual(value && expect.closeTo(value, 4));
});

test('keeps pgbench’s progress, statements, scripts and settings', () => {
  const [run, mixed] = runsOf(fixture('pgbench-progress.txt') + fixture('pgbench-scripts.txt'));
  expect(run.progress[1]).toEqual({ seconds: 2, tps: 994.9, latencyAvgMs: 2.005 });
  expect(run.statements.at(-1)).toEqual({ statement: 'END;', latencyAvgMs: 0.826 });
  expect(run.settings).toMatchObject({ clients: '2', threads: '1', scale: '1', script: 'TPC-B (sort of)' });
  expect(mixed.jobs[1]).toMatchObject({
    name: 'select only',
    metrics: { tps: 1189.626457, latencyAvgMs: 0.511 },
  });
});

test('takes the best of fio’s groups, which ran in turn', () => {
  const later = written.FIO_2.replace('groupid=0', 'groupid=1')
    .replace('pid=7', 'pid=8')
    .replace('iops=500', 'iops=800');
  expect(runsOf(written.FIO_2 + later)).toMatchObject([{ metrics: { readIops: 800, durationSeconds: 20 } }]);
});

test('counts a fio run once when it is printed in three formats', () => {
  const exact = fixture('fio.terse') + fixture('fio-json.txt');
  const output = fixture('fio.txt').replace(/^readers: \(groupid/m, (line) => exact + line);
  expect(runsOf(output)).toEqual(runsOf(fixture('fio-json.txt')));
});

test.each([
  ['pgbench aborts', fixture('pgbench-aborted.txt')],
  ['only its clients say so', fixture('pgbench-aborted.txt').replace(/.*Run was aborted.*/, '')],
  ['transactions are missing', written.PGBENCH_9.replace('400/400', '250/400')],
  ['fio is interrupted', fixture('fio-interrupted.txt')],
  ['a signal precedes fio’s JSON', `fio: terminating on signal 2\n${fixture('fio-json.txt')}`],
  ['a fio job fails', fixture('fio.txt').replace('err= 0', 'err=28')],
  ['sysbench fails', fixture('sysbench-oltp.txt').replace('SQL statistics', 'FATAL: lost connection\n$&')],
  ['no packet returns', '3 packets transmitted, 0 received, 100% packet loss'],
])('a run is incomplete when %s', (_, output) => {
  expect(runsOf(output)).toMatchObject([{ incomplete: expect.any(String) }]);
});
