import type { Measurement, Metrics } from '../measurement';

const TEXT_LENGTH = 300;
const LARGEST_FIGURE = 1e15;

const isFigure = (value: number): boolean => value >= 0 && value <= LARGEST_FIGURE;

/** JSON escapes can spell a NUL or half a character, and PostgreSQL takes neither. */
const label = (text: string): string => text.slice(0, TEXT_LENGTH).replace(/[\p{Cc}\p{Cs}]/gu, '');

/** The run with only finite figures and short, valid text. One that had anything else is not to be trusted. */
export function storable(run: Measurement): Measurement {
  let incomplete = run.incomplete;
  const sound = (value: number): boolean => {
    if (!isFigure(value)) incomplete ??= 'The output holds a figure that cannot be right.';
    return isFigure(value);
  };
  const figures = (metrics: Metrics): Metrics =>
    Object.fromEntries(Object.entries(metrics).filter(([, value]) => value !== undefined && sound(value)));

  const kept: Measurement = {
    tool: run.tool,
    metrics: figures(run.metrics),
    jobs: run.jobs.map(({ name, metrics }) => ({ name: label(name), metrics: figures(metrics) })),
    settings: Object.fromEntries(Object.entries(run.settings).map(([name, value]) => [name, label(value)])),
    progress: run.progress
      .filter(({ seconds, tps, latencyAvgMs = 0 }) => [seconds, tps, latencyAvgMs].every(sound))
      .map(({ seconds, tps, latencyAvgMs }) =>
        latencyAvgMs ? { seconds, tps, latencyAvgMs } : { seconds, tps },
      ),
    statements: run.statements
      .filter(({ latencyAvgMs }) => sound(latencyAvgMs))
      .map(({ statement, latencyAvgMs }) => ({ statement: label(statement), latencyAvgMs })),
  };
  if (run.version) kept.version = label(run.version);
  if (incomplete) kept.incomplete = label(incomplete);
  return kept;
}
