import type { Measurement, Metrics } from '../../measurement';
import { inTurn, together } from '../combine';
import { JOB_LIMIT, refuseOver } from '../limits';
import type { Line } from '../reader';
import { sizeLabel } from '../units';

export type Direction = 'read' | 'write';
export const DIRECTIONS: Direction[] = ['read', 'write'];

export interface Job {
  name: string;
  /** Jobs of one group run at the same time; `stonewall` starts the next. */
  group: number;
  error?: number;
  /** Reads, writes and syncs. */
  parts: Metrics[];
}

export type JobOptions = Partial<Record<'pattern' | 'blockSize' | 'ioDepth', string>>;

export const SIGNAL = /fio: terminating on signal/;
export const INTERRUPTED = 'fio was interrupted by a signal.';
export const TERSE = /^(?:[345];fio-[^;]*|2);[^;]*;\d+;\d+;\d+;/;

export const rates = (direction: Direction, iops?: number, bytesPerSecond?: number): Metrics => ({
  [`${direction}Iops`]: iops,
  [`${direction}BytesPerSecond`]: bytesPerSecond,
});

/** JSON and terse output are preceded by a plain notice when fio is stopped. */
export function followsSignal(lines: Line[], index: number): boolean {
  const last = lines
    .slice(Math.max(0, index - 20), index)
    .findLast(
      ({ text, json }) => json || SIGNAL.test(text) || TERSE.test(text) || text.includes('(groupid='),
    );
  return last !== undefined && SIGNAL.test(last.text);
}

export function addJobs(run: Measurement, jobs: Job[], options: JobOptions[]): void {
  refuseOver(JOB_LIMIT, jobs.length, 'jobs in one run');
  const groups = new Map<number, Metrics[]>();
  for (const { name, group, parts, error } of jobs) {
    const metrics = together(parts);
    run.jobs.push({ name, metrics });
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group)?.push(metrics);
    if (error) run.incomplete ??= `The job "${name}" ended with error ${error}.`;
  }
  run.metrics = inTurn([...groups.values()].map(together));
  if (Object.values(run.metrics).every((value) => value === undefined))
    run.incomplete ??= 'No job reports a read or a write.';

  for (const name of ['pattern', 'blockSize', 'ioDepth'] as const) {
    const values = options.map((job) => job[name]).filter((value) => !!value) as string[];
    const labels = new Set(name === 'blockSize' ? values.map(sizeLabel) : values);
    if (labels.size > 0) run.settings[name] = [...labels].join(', ');
  }
}
