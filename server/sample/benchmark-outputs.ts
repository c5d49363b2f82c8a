const SECONDS = 60;

/** What pgbench prints for a minute's run, given its throughput in each second. */
export function pgbenchOutput(clients: number, tpsAt: (second: number) => number): string {
  const rates = Array.from({ length: SECONDS }, (_, index) => Math.round(tpsAt(index + 1)));
  const transactions = rates.reduce((sum, tps) => sum + tps, 0);
  const latency = (tps: number): string => (tps > 0 ? (clients * 1000) / tps : 0).toFixed(3);
  return [
    'pgbench (17.2)',
    ...rates.map(
      (tps, index) =>
        `progress: ${index + 1}.0 s, ${tps}.0 tps, lat ${latency(tps)} ms stddev 1.000, 0 failed`,
    ),
    'transaction type: <builtin: TPC-B (sort of)>',
    'scaling factor: 100',
    'query mode: prepared',
    `number of clients: ${clients}`,
    'number of threads: 4',
    `duration: ${SECONDS} s`,
    `number of transactions actually processed: ${transactions}`,
    'number of failed transactions: 0 (0.000%)',
    `latency average = ${latency(transactions / SECONDS)} ms`,
    `tps = ${(transactions / SECONDS).toFixed(6)} (without initial connection time)`,
    '',
  ].join('\n');
}

/** What fio prints as JSON for random 4 KiB reads and writes, cut to the fields that matter. */
export function fioOutput(readIops: number, writeIops: number): string {
  const direction = (iops: number): object => ({
    io_bytes: Math.round(iops * SECONDS) * 4096,
    total_ios: Math.round(iops * SECONDS),
    bw_bytes: Math.round(iops * 4096),
    bw: Math.round(iops * 4),
    iops,
    runtime: iops > 0 ? SECONDS * 1000 : 0,
    lat_ns: { mean: iops > 0 ? 16e9 / iops : 0 },
  });
  const job = (groupid: number, rw: string, read: number, write: number): object => ({
    jobname: rw,
    groupid,
    error: 0,
    'job options': { rw, bs: '4k', iodepth: '16' },
    read: direction(read),
    write: direction(write),
  });
  const jobs = [job(0, 'randread', readIops, 0), job(1, 'randwrite', 0, writeIops)];
  return JSON.stringify({ 'fio version': 'fio-3.36', jobs }, null, 2);
}

/** The summary that ping prints. */
export function pingOutput(rttMs: number): string {
  const figures = [0.9, 1, 1.4, 0.08].map((share) => (rttMs * share).toFixed(3)).join('/');
  return `20 packets transmitted, 20 received, 0% packet loss, time 19027ms\nrtt min/avg/max/mdev = ${figures} ms\n`;
}
