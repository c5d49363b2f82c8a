import type { Run } from './run';

let made = 0;

/** A finished pgbench run, each one later than the last. */
export function run(tps: number, more: Partial<Run> = {}): Run {
  made += 1;
  const none = {
    label: null,
    experiment: null,
    round: null,
    cluster: null,
    workload: null,
    incomplete: null,
  };
  return {
    id: `run-${made}`,
    tool: 'pgbench',
    ranAt: made,
    baseline: false,
    metrics: { tps },
    context: {},
    settings: {},
    ...none,
    ...more,
  };
}
