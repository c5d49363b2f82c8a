import { readFileSync } from 'node:fs';
import { startServer } from '@/e2e/support/server';
import { OUTPUT_LIMIT_BYTES, parseOutput } from '@/server/benchmarks/parsers';
import { AppError } from '@/server/platform/errors';
import type { Benchmark, Figure } from '../benchmark';
import { millisecondsOf, percentile } from '../timing';

const FIXTURE = new URL('../../server/benchmarks/parsers/fixtures/fio-json.txt', import.meta.url);
const MEGABYTES = [1, 2.5, 5, 10];
const ROUNDS = 5;

/** Pieces that open a pattern and never finish it. Each is repeated up to the size limit. */
const HOSTILE = [
  ' ',
  '9',
  'a\n',
  '{"a":',
  '\u001b[1;',
  '{"fio version":1}\n',
  `${'x'.repeat(90)}\n`,
  `${'a: (g=0): rw=r, bs=1'.repeat(200)}\n`,
  `${'1 '.repeat(2000)}x\n`,
  `tps = ${'1.'.repeat(2000)}\n`,
  `Random Read/Write IOPS: ${'1'.repeat(4000)}\n`,
];

function fioJson(megabytes: number, round: number): { body: string; jobs: number } {
  const document: { jobs: object[] } = JSON.parse(readFileSync(FIXTURE, 'utf8'));
  const print = (count: number): string => {
    const jobs = Array.from({ length: count }, (_, index) => ({
      ...document.jobs[0],
      jobname: `${round}-${index}`,
    }));
    return JSON.stringify({ ...document, jobs }, null, 2);
  };
  const jobs = Math.ceil((megabytes * 1e6) / (print(2).length - print(1).length));
  return { body: print(jobs), jobs };
}

async function slowestHostile(bytes: number): Promise<Figure> {
  const times: number[] = [];
  for (const piece of HOSTILE) {
    const body = Buffer.alloc(bytes, piece);
    const parse = async (): Promise<void> => {
      try {
        parseOutput(body);
      } catch (error) {
        if (!(error instanceof AppError)) throw error;
      }
    };
    times.push(await millisecondsOf(parse));
  }
  return {
    name: `Slowest hostile input of ${bytes / 2 ** 20} MiB, parser alone`,
    value: Math.max(...times),
    unit: 'ms',
  };
}

export const importOutput: Benchmark = async () => {
  const figures: Figure[] = [];
  const server = await startServer();
  try {
    const headers = { authorization: `Bearer ${(await server.bootstrap()).apiToken}` };
    for (const megabytes of MEGABYTES) {
      const times: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        const { body, jobs } = fioJson(megabytes, round);
        const post = async (): Promise<void> => {
          const response = await fetch(`${server.url}/api/v1/benchmarks`, { method: 'POST', headers, body });
          if (!response.ok)
            throw new Error(`The import answered ${response.status}: ${await response.text()}`);
          if ((await response.json()).jobs.length !== jobs) throw new Error('The import lost some jobs.');
        };
        times.push(await millisecondsOf(post));
      }
      figures.push({
        name: `${megabytes} MB of fio JSON, median`,
        value: percentile(times, 0.5),
        unit: 'ms',
        under: 1000,
      });
    }
  } finally {
    await server.stop();
  }
  return [...figures, await slowestHostile(OUTPUT_LIMIT_BYTES / 4), await slowestHostile(OUTPUT_LIMIT_BYTES)];
};
