import { startServer, type TestServer } from '@/e2e/support/server';
import type { WorkloadPage, WorkloadRow } from '@/server/fleet/views';
import type { Report } from '@/server/ingest/report-schema';
import { connect, type Client } from './client';
import { benchClusters, expectedStatus, WORKLOADS } from './fleet';
import { SimulatedAgent } from './simulated-agent';
import { millisecondsOf, waitOut } from './timing';

const HISTORY_MS = 86_400_000;
const ROUTINE_MS = 600_000;

export interface Phase {
  reports: Report[];
  seconds: number;
}

export interface LoadedServer {
  client: Client;
  workloads: WorkloadRow[];
  /** How the fleet went in. `settleSeconds` runs from the last report until every status was right. */
  loading: { complete: Phase; changes: Phase; routine: Phase; settleSeconds: number };
  stop(): Promise<void>;
}

async function listAll(client: Client): Promise<WorkloadRow[]> {
  const rows: WorkloadRow[] = [];
  for (let cursor: string | null = ''; cursor !== null;) {
    const page: WorkloadPage = await client.rest(
      `workloads?limit=200${cursor && `&cursor=${encodeURIComponent(cursor)}`}`,
    );
    rows.push(...page.items);
    cursor = page.nextCursor;
  }
  return rows;
}

async function wrongStatuses(client: Client): Promise<string | null> {
  const rows = await listAll(client);
  if (rows.length !== WORKLOADS) return `${rows.length} of ${WORKLOADS} workloads are listed`;
  const wrong = rows.find(({ name, status }) => status !== expectedStatus(name));
  return wrong ? `${wrong.name} is ${wrong.status}: ${JSON.stringify(wrong.scenarios)}` : null;
}

/** All agents send at once, each one report after another. */
async function sendAll(agents: SimulatedAgent[], batches: Report[][]): Promise<Phase> {
  const send = (): Promise<unknown> =>
    Promise.all(agents.map((agent, index) => agent.send(batches[index] ?? [])));
  return { reports: batches.flat(), seconds: (await millisecondsOf(send)) / 1000 };
}

/** Starts the built server and fills it over HTTP. The agents go on reporting until it is stopped. */
export async function loadServer(): Promise<LoadedServer> {
  const server = await startServer({ env: { HIGHWATER_ALLOW_PRIVATE_WEBHOOKS: 'true' } });
  return fill(server).catch(async (error: Error) => {
    await server.stop();
    throw new Error(`${error.message}\nThe server's log ends:\n${server.output().slice(-3000)}`);
  });
}

export async function fill(server: TestServer, historyMs = HISTORY_MS): Promise<LoadedServer> {
  const client = await connect(server.url, await server.bootstrap());
  const agents: SimulatedAgent[] = [];
  for (const cluster of benchClusters()) {
    const { agentToken } = await client.rest<{ agentToken: string }>('clusters', { name: cluster.name });
    agents.push(new SimulatedAgent(client, cluster, agentToken));
  }

  const now = Date.now();
  // Real agents do not report in step.
  const histories = agents.map((agent, index) =>
    agent.history(now - historyMs - index * 3000, now - ROUTINE_MS - index * 3000),
  );
  const complete = await sendAll(
    agents,
    histories.map((reports) => reports.slice(0, 1)),
  );
  const changes = await sendAll(
    agents,
    histories.map((reports) => reports.slice(1)),
  );
  const routine = await sendAll(
    agents,
    agents.map((agent) => agent.routine(Date.now())),
  );

  const stopping = new AbortController();
  const reporting = Promise.all(agents.map((agent) => agent.keepReporting(stopping.signal)));
  const settleSeconds = (await millisecondsOf(() => waitOut(() => wrongStatuses(client), 1000))) / 1000;
  return {
    client,
    workloads: await listAll(client),
    loading: { complete, changes, routine, settleSeconds },
    async stop() {
      stopping.abort();
      await reporting;
      await server.stop();
    },
  };
}
