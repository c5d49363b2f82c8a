import type { Benchmark } from '../benchmark';
import type { Phase } from '../loaded-server';

const workloadsPerSecond = ({ reports, seconds }: Phase): number =>
  reports.flatMap((report) => report.workloads ?? []).length / seconds;

export const ingest: Benchmark = async (rig) => {
  const { complete, changes, routine, settleSeconds } = (await rig.loadedServer()).loading;
  return [
    { name: 'First complete reports', value: workloadsPerSecond(complete), unit: 'workloads/s' },
    { name: 'A day of changes', value: workloadsPerSecond(changes), unit: 'workloads/s' },
    {
      name: 'Routine reports of 100 workloads',
      value: routine.reports.length / routine.seconds,
      unit: 'reports/s',
    },
    { name: 'Then, until every status is right', value: settleSeconds, unit: 's' },
  ];
};
