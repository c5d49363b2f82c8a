import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { stringify } from 'yaml';
import { programPath } from '../programs';
import { freePort, listenOnLoopback, type Bench } from './bench';

export interface Exporter {
  address: string;
  stop(): void;
}

export async function startExporter(bench: Bench, metrics: () => string[]): Promise<Exporter> {
  const server = createServer((_request, response) =>
    response.setHeader('content-type', 'text/plain; version=0.0.4').end(`${metrics().join('\n')}\n`),
  );
  const stop = (): void => server.close().closeAllConnections();
  bench.onClose(stop);
  return { address: `127.0.0.1:${await listenOnLoopback(server)}`, stop };
}

/** Returns the address of a Prometheus that scrapes the exporter twice a second. */
export async function startPrometheus(bench: Bench, exporter: Exporter): Promise<string> {
  const [file, address] = [bench.path('prometheus.yaml'), `127.0.0.1:${await freePort()}`];
  const job = {
    job_name: 'lab',
    scrape_interval: '500ms',
    static_configs: [{ targets: [exporter.address] }],
  };
  writeFileSync(file, stringify({ scrape_configs: [job] }));
  const args = [
    `--config.file=${file}`,
    `--storage.tsdb.path=${bench.path('prometheus')}`,
    `--web.listen-address=${address}`,
  ];
  const daemon = bench.start('prometheus', programPath('prometheus'), args, {}, 'SIGKILL');
  await daemon.ready(async () => {
    if (!(await fetch(`http://${address}/-/ready`)).ok) throw new Error('It is still starting');
  });
  return `http://${address}`;
}
