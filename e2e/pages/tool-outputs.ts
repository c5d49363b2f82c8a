/** Made-up pgbench output: 8 clients for 10 s. `stalled` lists the seconds in which nothing committed. */
export function pgbenchOutput(tps: number, { clients = 8, stalled = [] as number[] } = {}): string {
  const latency = ((clients / tps) * 1000).toFixed(3);
  const progress = Array.from({ length: 10 }, (_, index) =>
    stalled.includes(index + 1)
      ? `progress: ${index + 1}.0 s, 0.0 tps, lat 0.000 ms stddev 0.000, 0 failed`
      : `progress: ${index + 1}.0 s, ${tps.toFixed(1)} tps, lat ${latency} ms stddev 0.500, 0 failed`,
  );
  return `pgbench (17.2)
${progress.join('\n')}
transaction type: <builtin: TPC-B (sort of)>
scaling factor: 20
query mode: simple
number of clients: ${clients}
number of threads: 2
duration: 10 s
number of transactions actually processed: ${tps * 10}
number of failed transactions: 0 (0.000%)
latency average = ${latency} ms
latency stddev = 0.500 ms
initial connection time = 11.000 ms
tps = ${tps.toFixed(6)} (without initial connection time)
statement latencies in milliseconds and failures:
         0.100           0  BEGIN;
         0.400           0  SELECT '<img src=x onerror=alert(1)>';
         3.000           0  END;
`;
}

export const ABORTED_PGBENCH = `${pgbenchOutput(300)}pgbench: error: Run was aborted; the above results are incomplete.\n`;
