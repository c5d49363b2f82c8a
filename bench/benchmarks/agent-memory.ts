import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '@/e2e/support/server';
import type { Benchmark } from '../benchmark';

export const agentMemory: Benchmark = async () => {
  const { stdout } = await promisify(execFile)('go', ['run', '-buildvcs=false', './bench/memory'], {
    cwd: path.join(ROOT, 'agents'),
  });
  const result: Record<'workloads' | 'snapshots' | 'peakRssMiB' | 'goalMiB', number> = JSON.parse(
    stdout.trim().split('\n').at(-1) ?? '',
  );
  const name = `Peak with ${result.workloads} workloads and ${result.snapshots} snapshots`;
  return [{ name, value: result.peakRssMiB, unit: 'MiB', under: result.goalMiB }];
};
