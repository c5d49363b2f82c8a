import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import pg from 'pg';
import { parseAllDocuments } from 'yaml';
import { jobManifest, jobRequestSchema } from '../../../server/benchmarks/job-manifest';
import { programPath } from '../programs';
import type { Bench } from './bench';
import type { Manifest } from './kubernetes';
import { SCRATCH_USER } from './mariadb';
import type { Postgres } from './postgres';

export interface Benchmark {
  output(): string;
  interrupt(): void;
  kill(): void;
  ended: Promise<{ status: number | null; output: string }>;
}

export function jobObjects(request: object): Manifest[] {
  const text = jobManifest(jobRequestSchema.parse(request), { url: 'https://highwater.example.com' });
  return parseAllDocuments(text, { version: '1.1' }).map((document) => document.toJS() as Manifest);
}

/** What the Job's container would be started with. */
export function jobArguments(request: object): string[] {
  const [job] = jobObjects(request);
  const { template } = job?.spec as { template: { spec: { containers: [{ args: string[] }] } } };
  return template.spec.containers[0].args.map((argument) => argument.replaceAll('$$', '$'));
}

export function runBenchmark(
  bench: Bench,
  binary: string,
  to: { url: string; token: string },
  args: string[],
): Benchmark {
  const folders = (['pgbench', 'fio', 'sysbench'] as const).map((name) => path.dirname(programPath(name)));
  const env = {
    PATH: [...folders, process.env.PATH].join(path.delimiter),
    HOME: bench.folder,
    HIGHWATER_URL: to.url,
    HIGHWATER_TOKEN: to.token,
    HIGHWATER_DB_PASSWORD: SCRATCH_USER.password,
  } as unknown as NodeJS.ProcessEnv;
  const child = spawn(binary, args, { cwd: bench.folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += String(text)));
  const ended = once(child, 'close').then(() => ({ status: child.exitCode, output }));
  const interrupt = (): void => void child.kill('SIGTERM');
  bench.onClose(() => (interrupt(), ended));
  return { output: () => output, interrupt, kill: () => void child.kill('SIGKILL'), ended };
}

/** Creates an empty database whose owner has no other rights, and returns its address. */
export async function scratchDatabase(server: Postgres): Promise<string> {
  const { user, password } = SCRATCH_USER;
  await server.sql(`create role ${user} login password ${pg.escapeLiteral(password)}`);
  await server.sql(`create database scratch owner ${user}`);
  return `postgres://${user}@127.0.0.1:${server.port}/scratch`;
}
