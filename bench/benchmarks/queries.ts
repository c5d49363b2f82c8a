import type {
  ExposureHistory,
  Overview,
  WorkloadDetail,
  WorkloadPage,
  WorkloadRow,
} from '@/server/fleet/views';
import type { Benchmark, Figure } from '../benchmark';
import type { Client } from '../client';
import { expectedStatus, WORKLOADS } from '../fleet';
import { millisecondsOf, percentile } from '../timing';

const WARM_UP = 10;
const CALLS = 200;
const GOAL_MS = 100;

/** Each makes one call, and says whether the answer was right. */
const QUERIES: Record<string, (client: Client, workload: WorkloadRow) => Promise<boolean>> = {
  'List: the first 50, worst first': async (client) => {
    const { items } = await client.query<WorkloadPage>('workloads.list', { limit: 50 });
    return items.length === 50 && items.every(({ status }) => status === 'breached');
  },
  'List: one cluster of 100, by REST': async (client, { cluster }) => {
    const { items } = await client.rest<WorkloadPage>(`workloads?cluster=${cluster}&limit=100`);
    return items.length === 100 && items.every((item) => item.cluster === cluster);
  },
  'Detail: one workload': async (client, { id, name }) => {
    const { assessment } = await client.query<WorkloadDetail>('workloads.get', { id });
    return assessment.status === expectedStatus(name);
  },
  'Detail: 12 hours of exposure': async (client, { id }) => {
    const [from, to] = [Date.now() - 12 * 3_600_000, Date.now()].map((at) => new Date(at).toISOString());
    const path = `workloads/${id}/exposure?scenario=corruption&from=${from}&to=${to}`;
    const { peakSeconds } = await client.rest<ExposureHistory>(path);
    // A snapshot every 30 minutes that takes up to two. The newest is known only from the next report.
    return peakSeconds !== null && peakSeconds > 30 * 60 && peakSeconds <= 33 * 60;
  },
  Overview: async (client) => {
    const { counts } = await client.query<Overview>('overview.get');
    return counts.breached === WORKLOADS / 10;
  },
};

export const queries: Benchmark = async (rig) => {
  const { client, workloads } = await rig.loadedServer();
  const figures: Figure[] = [];
  for (const [name, query] of Object.entries(QUERIES)) {
    const times: number[] = [];
    for (let call = 0; call < WARM_UP + CALLS; call++) {
      // A prime stride, so that no workload is asked for twice.
      const workload = workloads[(call * 37) % workloads.length]!;
      times.push(
        await millisecondsOf(async () => {
          if (!(await query(client, workload))) throw new Error(`"${name}" was wrong for ${workload.name}.`);
        }),
      );
    }
    const timed = times.slice(WARM_UP);
    figures.push(
      { name: `${name}, median`, value: percentile(timed, 0.5), unit: 'ms' },
      { name: `${name}, p95`, value: percentile(timed, 0.95), unit: 'ms', under: GOAL_MS },
    );
  }
  return figures;
};
