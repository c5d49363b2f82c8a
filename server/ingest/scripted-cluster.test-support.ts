import { createOrganisation } from '../accounts/organisations';
import { assessOrganisation } from '../fleet/assessment';
import { createCluster } from '../fleet/clusters';
import type { WorkloadRow } from '../fleet/views';
import { listWorkloads, listWorkloadsAt, workloadQuerySchema } from '../fleet/workload-list';
import { forOrganisation, type OrgDb } from '../platform/database';
import { ingestReport } from './ingest-report';
import type { Receipt, Report, ReportedWorkload } from './report-schema';

export type ReportedCopy = ReportedWorkload['datasets'][number]['copies'][number];

const START = Date.parse('2026-03-02T10:00:00Z');

/** The instant, and the RFC 3339 time, so many seconds into a test. */
export const at = (seconds: number): number => START + seconds * 1000;
export const iso = (seconds: number): string => new Date(at(seconds)).toISOString();

export function placed(zone: string): ReportedCopy['place'] {
  return { node: `node-${zone}`, zone, region: 'eu', cluster: 'self' };
}

export function snapshot(cut: number, more: Partial<ReportedCopy> = {}): ReportedCopy {
  const place = { node: '*', zone: '*', region: 'eu', cluster: '*' };
  return {
    id: `snap-${cut}`,
    kind: 'snapshot',
    source: 'csi',
    dataTime: iso(cut),
    usableFrom: iso(cut),
    place,
    ...more,
  };
}

export function replica(dataTime?: number): ReportedCopy {
  const sample = dataTime === undefined ? undefined : iso(dataTime);
  return { id: 'standby', kind: 'replica', source: 'postgres', place: placed('b'), dataTime: sample };
}

export function workload(
  name: string,
  copies: ReportedCopy[],
  annotations: Record<string, string> = { 'highwater.dev/rpo.zone': '15m' },
): ReportedWorkload {
  const primary: ReportedCopy = { id: 'primary', kind: 'primary', source: 'kubernetes', place: placed('a') };
  return {
    namespace: 'shop',
    kind: 'StatefulSet',
    name,
    annotations,
    datasets: [{ id: 'db', copies: [primary, ...copies] }],
  };
}

export interface ScriptedCluster {
  db: OrgDb;
  clusterId: string;
  agentToken: string;
  /** Observed at `seconds`, and sent then unless `arrives` says later. */
  send(seconds: number, report?: Partial<Report>, arrives?: number): Promise<Receipt>;
  /** The list by name, once all that is due has been assessed. */
  list(seconds: number): Promise<Record<string, WorkloadRow>>;
  past(seconds: number): Promise<Record<string, WorkloadRow>>;
}

/** A cluster in an organisation of its own, with a clock that the test moves. */
export async function scriptedCluster(): Promise<ScriptedCluster> {
  const db = forOrganisation((await createOrganisation({ name: 'Shop' })).id);
  const { id: clusterId, agentToken } = await createCluster(db, 'prod');
  const byName = ({ items }: { items: WorkloadRow[] }): Record<string, WorkloadRow> =>
    Object.fromEntries(items.map((row) => [row.name, row]));
  let sent = 0;
  return {
    db,
    clusterId,
    agentToken,
    send(seconds, report, arrives = seconds) {
      const header = {
        id: `report-${(sent += 1)}`,
        observedAt: iso(seconds),
        sentAt: iso(arrives),
        intervalSeconds: 30,
      };
      return ingestReport(db, clusterId, { ...header, ...report }, at(arrives));
    },
    async list(seconds) {
      await assessOrganisation(db, at(seconds));
      return byName(await listWorkloads(db, workloadQuerySchema.parse({}), at(seconds)));
    },
    past: async (seconds) => byName(await listWorkloadsAt(db, { limit: 100 }, at(seconds))),
  };
}
