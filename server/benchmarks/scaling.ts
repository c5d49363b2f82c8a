import { groupBy } from '../model/collections';
import { alike, type Run } from './run';
import { median } from './statistics';
import { THROUGHPUT_METRICS, type Scaling } from './views';

type Series = Scaling['series'][number];

/** What may differ between the lines of one chart, or along a line. The last three follow from the number of workloads. */
const FREE = [
  'storageClass',
  'replicas',
  'protocol',
  'rttMs',
  'cluster',
  'workloads',
  'clients',
  'threads',
  'jobs',
];

/** A chart for each test and metric, with each storage class's latest sweep. `runs` is newest first. */
export function scalingOf(runs: Run[]): Scaling[] {
  const tests: [Run, ...Run[]][] = [];
  for (const run of runs.filter(({ incomplete, context }) => incomplete === null && context.workloads)) {
    if (!tests.find(([first]) => alike(first, run, FREE))?.push(run)) tests.push([run]);
  }
  return tests.flatMap((test) => {
    const sweeps = [...groupBy(test, (run) => run.context.storageClass ?? run.label ?? 'unlabelled')].sort(
      ([a], [b]) => a.localeCompare(b),
    );
    return THROUGHPUT_METRICS.flatMap((metric) => {
      const series = sweeps
        .map(([name, own]) => ({ name, points: pointsOf(own, metric) }))
        .filter(({ points }) => points.length > 1);
      const crossovers = series.flatMap((one, index) =>
        series.slice(index + 1).flatMap((other) => crossoversOf(one, other)),
      );
      return series.length > 0 ? [{ metric, tool: test[0].tool, series, crossovers }] : [];
    });
  });
}

function pointsOf(runs: Run[], metric: Scaling['metric']): Series['points'] {
  const measured = runs.filter((run) => run.metrics[metric] !== undefined);
  return [...groupBy(measured, (run) => String(run.context.workloads))]
    .map(([workloads, step]) => {
      const latest = step.filter((run) => run.experiment === step[0]?.experiment);
      return {
        workloads: Number(workloads),
        value: median(latest.map((run) => run.metrics[metric] ?? 0)),
        runs: latest.length,
      };
    })
    .sort((a, b) => a.workloads - b.workloads);
}

/** Undefined outside the range that was measured. */
function valueAt({ points }: Series, workloads: number): number | undefined {
  const before = points.findLast((point) => point.workloads <= workloads);
  const after = points.find((point) => point.workloads >= workloads);
  if (!before || !after || before === after) return after && before?.value;
  return (
    before.value +
    ((after.value - before.value) * (workloads - before.workloads)) / (after.workloads - before.workloads)
  );
}

function crossoversOf(one: Series, other: Series): Scaling['crossovers'] {
  const steps = [...new Set([...one.points, ...other.points].map(({ workloads }) => workloads))].sort(
    (a, b) => a - b,
  );
  const leads = steps
    .map((workloads) => ({
      workloads,
      lead: (valueAt(one, workloads) ?? NaN) - (valueAt(other, workloads) ?? NaN),
    }))
    .filter(({ lead }) => !Number.isNaN(lead));
  return leads.flatMap((after, index) => {
    const before = leads[index - 1];
    const led = leads.slice(0, index).findLast(({ lead }) => lead !== 0)?.lead ?? 0;
    if (!before || led * after.lead >= 0) return [];
    const workloads =
      before.workloads + ((after.workloads - before.workloads) * before.lead) / (before.lead - after.lead);
    const [leader, overtaken] = after.lead > 0 ? [one.name, other.name] : [other.name, one.name];
    return [{ workloads, value: valueAt(one, workloads) ?? 0, leader, overtaken }];
  });
}
