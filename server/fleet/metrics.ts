import { Gauge, Registry } from 'prom-client';
import { SCENARIOS, type Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { listClusters } from './clusters';
import type { ScenarioCell } from './views';
import { listWorkloads } from './workload-list';

const WORKLOAD = ['cluster', 'namespace', 'kind', 'workload'];

/** Where no copy survives the figure is infinite, so that a rule which compares it with the target fires. A stale one is left out. */
const bounded = (seconds: number | null, { status }: ScenarioCell): number | null =>
  status === 'unprotected' ? Infinity : status === 'unknown' ? null : seconds;

const FIGURES: [name: string, help: string, of: (cell: ScenarioCell) => number | null][] = [
  [
    'rpo_seconds',
    'What a failure now would lose. Absent where it is not known.',
    (cell) => bounded(cell.rpoSeconds, cell),
  ],
  ['rto_seconds', 'How long recovery would take, at the slow end.', (cell) => bounded(cell.rtoSeconds, cell)],
  ['designed_rpo_seconds', 'The most loss that the configuration allows.', (cell) => cell.designedRpoSeconds],
  ['target_rpo_seconds', 'The RPO target.', (cell) => cell.targetRpoSeconds],
  ['target_rto_seconds', 'The RTO target.', (cell) => cell.targetRtoSeconds],
];

/** The fleet in Prometheus's text format. */
export async function fleetMetrics(db: OrgDb, now: Instant): Promise<{ text: string; contentType: string }> {
  const registry = new Registry();
  const gauge = (name: string, help: string, labelNames: string[]): Gauge =>
    new Gauge({ name: `highwater_${name}`, help, labelNames, registers: [registry] });
  const overall = gauge('workload_status', "1 for the workload's status.", [...WORKLOAD, 'tier', 'status']);
  const byScenario = gauge('scenario_status', "1 for the scenario's status.", [
    ...WORKLOAD,
    'scenario',
    'status',
  ]);
  const figures = FIGURES.map(([name, help, of]) => ({
    of,
    metric: gauge(name, help, [...WORKLOAD, 'scenario']),
  }));
  const contact = gauge('reporter_last_contact_timestamp_seconds', 'When its newest report was made.', [
    'cluster',
    'reporter',
  ]);
  const silent = gauge('reporter_silent', '1 while its reports are overdue.', ['cluster', 'reporter']);

  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await listWorkloads(db, { sort: 'cluster', descending: false, limit: 1000, cursor }, now);
    for (const { cluster, namespace, kind, name: workload, tier, status, scenarios } of page.items) {
      overall.set({ cluster, namespace, kind, workload, tier: tier ?? '', status }, 1);
      for (const scenario of SCENARIOS) {
        const [labels, cell] = [{ cluster, namespace, kind, workload, scenario }, scenarios[scenario]];
        byScenario.set({ ...labels, status: cell.status }, 1);
        for (const { of, metric } of figures) {
          const value = of(cell);
          if (value !== null) metric.set(labels, value);
        }
      }
    }
    cursor = page.nextCursor;
  }
  for (const { name: cluster, reporters } of await listClusters(db, now)) {
    for (const reporter of reporters) {
      contact.set({ cluster, reporter: reporter.name }, (reporter.lastContactAt ?? 0) / 1000);
      silent.set({ cluster, reporter: reporter.name }, +reporter.silent);
    }
  }
  return { text: await registry.metrics(), contentType: registry.contentType };
}
