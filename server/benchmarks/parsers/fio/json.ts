import type { Measurement, Metrics } from '../../measurement';
import { listOf, numberOf, objectOf, textOf } from '../json-documents';
import { JOB_LIMIT, refuseOver } from '../limits';
import { emptyRun, type Line, type Reader } from '../reader';
import { lastReports, type Report } from './interim';
import {
  addJobs,
  DIRECTIONS,
  followsSignal,
  INTERRUPTED,
  rates,
  type Direction,
  type Job,
  type JobOptions,
} from './jobs';

type Fields = Record<string, unknown>;

export const DAMAGED_JSON = 'The JSON is cut short or damaged.';
const SECONDS_PER: Record<string, number> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400 };

/** fio 3 has `lat_ns` and fio 2 has `lat`, in microseconds. Zero means that it was not measured. */
function timings(stats: Fields, name: string): (field: string) => number | undefined {
  const perMs = `${name}_ns` in stats ? 1e6 : 1e3;
  const fields = objectOf(stats[`${name}_ns`] ?? stats[name]);
  return (field) => (numberOf(fields[field] ?? objectOf(fields.percentile)[field]) ?? 0) / perMs || undefined;
}

function directionMetrics(job: Fields, direction: Direction): Metrics[] {
  const stats = objectOf(job[direction]);
  const iops = numberOf(stats.iops);
  const bytes = numberOf(stats.bw_bytes) ?? (numberOf(stats.bw) ?? 0) * 1024;
  if (!iops && !bytes) return [];
  const [total, completion] = [timings(stats, 'lat'), timings(stats, 'clat')];
  return [
    {
      ...rates(direction, iops, bytes),
      latencyAvgMs: total('mean'),
      latencyMinMs: total('min'),
      latencyMaxMs: total('max'),
      latencyStddevMs: total('stddev'),
      latencyP95Ms: total('95.000000') ?? completion('95.000000'),
      latencyP99Ms: total('99.000000') ?? completion('99.000000'),
      durationSeconds: (numberOf(stats.runtime) ?? 0) / 1000 || undefined,
    },
  ];
}

function jobOf(job: Fields): Job {
  const parts = DIRECTIONS.flatMap((direction) => directionMetrics(job, direction));
  const sync = timings(objectOf(job.sync), 'lat');
  if (sync('mean')) parts.push({ fsyncAvgMs: sync('mean'), fsyncP99Ms: sync('99.000000') });
  return {
    name: textOf(job.jobname) ?? 'job',
    group: numberOf(job.groupid) ?? 0,
    error: numberOf(job.error),
    parts,
  };
}

/** The notice of a signal is lost when only the JSON is kept, but a timed job that ended early shows. */
function endedEarly({ parts }: Job, option: (name: string) => string | undefined): boolean {
  const [, count, unit = ''] = /^(\d+)([smhd]?)$/i.exec(option('runtime') ?? '') ?? [];
  const timed = option('time_based') !== undefined && option('time_based') !== '0';
  const asked = Number(count) * (SECONDS_PER[unit.toLowerCase()] ?? NaN);
  const ran = Math.max(0, ...parts.map((part) => part.durationSeconds ?? 0));
  return timed && ran > 0 && ran < asked * 0.9;
}

/** Fills a run from fio's JSON, which Kubestr's also holds. */
export function addFioDocument(run: Measurement, document: Fields): void {
  // As a client of several servers, fio adds their total as one more entry.
  const entries = listOf(document.jobs ?? document.client_stats);
  refuseOver(JOB_LIMIT, entries.length, 'jobs in one run');
  const shared = objectOf(document['global options']);
  const [jobs, options]: [Job[], JobOptions[]] = [[], []];
  for (const entry of entries.map(objectOf).filter(({ jobname }) => jobname !== 'All clients')) {
    const job = jobOf(entry);
    const option = (name: string): string | undefined =>
      textOf(objectOf(entry['job options'])[name] ?? shared[name]);
    jobs.push(job);
    if (endedEarly(job, option)) run.incomplete ??= `The job "${job.name}" ended before its runtime was up.`;
    if ('job options' in entry)
      options.push({
        pattern: option('rw') ?? 'read',
        blockSize: option('bs') ?? '4k',
        ioDepth: option('iodepth') ?? '1',
      });
  }
  addJobs(run, jobs, options);
}

const reportsIn = (lines: Line[]): Report[] =>
  lines.flatMap(({ at, json }, index) => {
    if (json?.tool !== 'fio') return [];
    const run = emptyRun('fio');
    const document = objectOf(json.value);
    if (json.value === undefined) run.incomplete = DAMAGED_JSON;
    else if (followsSignal(lines, index)) run.incomplete = INTERRUPTED;
    // Kubestr's result, taken out of the report around it.
    const inner = 'result' in document ? objectOf(document.result) : document;
    run.version = textOf(inner['fio version'])?.replace(/^fio-/, '');
    addFioDocument(run, inner);
    return [{ at, run, clock: (numberOf(inner.timestamp_ms) ?? NaN) / 1000 }];
  });

export const fioJson: Reader = (lines) => lastReports(reportsIn(lines), 0.1);
