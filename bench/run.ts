import os from 'node:os';
import type { Benchmark, Figure } from './benchmark';
import { agentMemory } from './benchmarks/agent-memory';
import { alerts } from './benchmarks/alerts';
import { importOutput } from './benchmarks/import';
import { ingest } from './benchmarks/ingest';
import { planner } from './benchmarks/planner';
import { queries } from './benchmarks/queries';
import { reports } from './benchmarks/reports';
import { sample } from './benchmarks/sample';
import { throughput } from './benchmarks/throughput';
import { loadServer, type LoadedServer } from './loaded-server';

const BENCHMARKS: Record<string, Benchmark> = {
  ingest,
  queries,
  alerts,
  sample,
  planner,
  reports,
  throughput,
  import: importOutput,
  'agent-memory': agentMemory,
};

function line({ name, value, unit, under }: Figure): string {
  const goal = under === undefined ? '' : `${value < under ? 'meets' : 'MISSES'} the goal of under ${under}`;
  const digits = value < 100 ? 1 : 0;
  return `  ${name.padEnd(52)}${value.toFixed(digits).padStart(8)} ${unit.padEnd(14)}${goal}`.trimEnd();
}

async function run(names: string[]): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
  if (unknown !== undefined)
    throw new Error(
      `There is no benchmark "${unknown}". Choose from: ${Object.keys(BENCHMARKS).join(', ')}.`,
    );

  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  const load = `load average ${os.loadavg()[0]?.toFixed(1)}`;
  console.log(`${os.availableParallelism()} cores (${os.cpus()[0]?.model}), ${memory}, ${load}`);
  let loading: Promise<LoadedServer> | undefined;
  try {
    for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
      if (names.length > 0 && !names.includes(name)) continue;
      console.log(`\n${name}`);
      const figures = await benchmark({ loadedServer: () => (loading ??= loadServer()) });
      console.log(figures.map(line).join('\n'));
    }
  } finally {
    await loading?.then((server) => server.stop()).catch(() => {});
  }
}

await run(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});
