import { startServer } from '@/e2e/support/server';
import type { ExposureHistory, Sparkline, WorkloadPage } from '@/server/fleet/views';
import type { Benchmark } from '../benchmark';
import { connect } from '../client';
import { millisecondsOf, percentile } from '../timing';

const MONTH_MS = 30 * 86_400_000;

export const sample: Benchmark = async () => {
  const server = await startServer();
  try {
    const client = await connect(server.url, await server.bootstrap());
    const opening = await millisecondsOf(() => client.openSample());
    const { items } = await client.query<WorkloadPage>('workloads.list', {});
    if (!items.some(({ status }) => status === 'met'))
      throw new Error('The sample fleet has nothing within target.');

    const [sparklines, months]: [number[], number[]] = [[], []];
    const ids = items.map(({ id }) => id);
    for (const { id, name } of items) {
      const drawAll = async (): Promise<void> => {
        const lines = await client.query<Sparkline[]>('workloads.sparklines', { ids });
        if (lines.length !== ids.length) throw new Error('Some sparklines are missing.');
      };
      const drawMonth = async (): Promise<void> => {
        const input = { id, scenario: 'zone', from: Date.now() - MONTH_MS };
        const { spans } = await client.query<ExposureHistory>('workloads.exposure', input);
        if (spans.length === 0) throw new Error(`${name} has no history.`);
      };
      sparklines.push(await millisecondsOf(drawAll));
      months.push(await millisecondsOf(drawMonth));
    }
    return [
      { name: 'Opening it on a new server', value: opening / 1000, unit: 's' },
      {
        name: `Sparklines of all ${ids.length} workloads, p95`,
        value: percentile(sparklines, 0.95),
        unit: 'ms',
      },
      { name: '30 days of exposure, median', value: percentile(months, 0.5), unit: 'ms' },
      { name: '30 days of exposure, slowest', value: percentile(months, 1), unit: 'ms' },
    ];
  } finally {
    await server.stop();
  }
};
