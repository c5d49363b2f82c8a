import type { Metrics } from '../../measurement';
import { listOf, objectOf } from '../json-documents';
import { refuseOver, RUN_LIMIT } from '../limits';
import { CUT_SHORT, emptyRun, type Found, type Reader } from '../reader';
import {
  addJobs,
  DIRECTIONS,
  followsSignal,
  INTERRUPTED,
  rates,
  TERSE,
  type Direction,
  type Job,
} from './jobs';

/** Fields for each direction, and how many directions there are. */
const LAYOUTS: Record<string, [number, number]> = { 2: [41, 3], 3: [41, 2], 4: [41, 3], 5: [47, 3] };
/** CPU use, queue depths and the latency histogram. */
const CLOSING_FIELDS = 34;

interface Row {
  job: Job;
  version?: string;
  whole: boolean;
  /** Disk statistics are the run's, so they are the same on each of its lines. */
  disks: string;
}

function directionMetrics(direction: Direction, fields: string[]): Metrics[] {
  const [, kibPerSecond = 0, iops = 0, runtimeMs = 0] = fields.slice(0, 4).map(Number);
  if (!kibPerSecond && !iops) return [];
  const ms = (microseconds?: string): number | undefined => Number(microseconds) / 1000 || undefined;
  const percentile = (rank: number): number | undefined =>
    ms(fields.find((field) => field.startsWith(`${rank}.000000%=`))?.split('=')[1]);
  const [latencyMinMs, latencyMaxMs, latencyAvgMs, latencyStddevMs] = fields.slice(32, 36).map(ms);
  return [
    {
      ...rates(direction, iops, kibPerSecond * 1024),
      latencyMinMs,
      latencyMaxMs,
      latencyAvgMs,
      latencyStddevMs,
      latencyP95Ms: percentile(95),
      latencyP99Ms: percentile(99),
      durationSeconds: runtimeMs / 1000,
    },
  ];
}

/** The histogram ends in a percentage, and so do the figures of a disk after it. */
function endsWhole([lastShare = '', ...rest]: string[]): boolean {
  const cutDisk =
    rest.length >= 2 && /^[a-z]/.test(rest[0] ?? '') && !rest.some((field) => field.endsWith('%'));
  return lastShare.endsWith('%') && !cutDisk;
}

function rowOf(text: string): Row {
  const [format = '', ...rest] = text.split(';');
  const version = format === '2' ? undefined : rest.shift()?.replace(/^fio-/, '');
  const [name = '', group, error, ...fields] = rest;
  const [width, directions] = LAYOUTS[format] ?? [0, 0];
  // Version 2 gained its trim fields along the way.
  const length = width * (format === '2' ? 2 : directions) + CLOSING_FIELDS;
  const parts = DIRECTIONS.flatMap((direction, index) =>
    directionMetrics(direction, fields.slice(index * width, (index + 1) * width)),
  );
  return {
    job: { name, group: Number(group), error: Number(error), parts },
    version,
    whole: fields.length >= length && (format === '2' || endsWhole(fields.slice(length - 1))),
    disks: format === '2' ? '' : fields.slice(length).join(';'),
  };
}

/** Asked for both formats, fio prints the JSON next, and that says more. */
function isSameRun(document: unknown, [first]: Row[]): boolean {
  const job = objectOf(listOf(objectOf(document).jobs)[0]);
  return DIRECTIONS.every((direction) => {
    const bytes = first?.job.parts.map((part) => part[`${direction}BytesPerSecond`]).find(Boolean) ?? 0;
    return objectOf(job[direction]).bw === bytes / 1024;
  });
}

export const fioTerse: Reader = (lines) => {
  const runs: (Found & { rows: Row[]; seen: Set<string> })[] = [];
  lines.forEach(({ at, text }, index) => {
    if (!TERSE.test(text)) return;
    const row = rowOf(text);
    // Clones share a name, but so do runs appended to one file. Only the disks tell them apart.
    const identity = row.disks ? text : row.job.name;
    let current = runs.at(-1);
    const previous = TERSE.test(lines[index - 1]?.text ?? '') ? current?.rows.at(-1) : undefined;
    const continues = previous && previous.disks.startsWith(row.disks) && previous.job.group <= row.job.group;
    if (!current || !continues || current.seen.has(identity)) {
      current = { at, run: { ...emptyRun('fio'), version: row.version }, rows: [], seen: new Set() };
      refuseOver(RUN_LIMIT, runs.push(current), 'runs');
      if (followsSignal(lines, index)) current.run.incomplete = INTERRUPTED;
    }
    if (!row.whole) current.run.incomplete ??= CUT_SHORT;
    current.rows.push(row);
    current.seen.add(identity);
    const next = lines[index + 1]?.json;
    if (next && isSameRun(next.value, current.rows)) runs.pop();
  });
  for (const { run, rows } of runs)
    addJobs(
      run,
      rows.map(({ job }) => job),
      [],
    );
  return runs;
};
