import { writeFile } from 'node:fs/promises';
import { test as base, type TestInfo } from '@playwright/test';
import { buildAgent, runAgent, type Agent, type AgentOptions } from './agent';
import { Bench } from './bench';
import { furnishCluster, installSnapshotApi } from './cluster-objects';
import { Highwater, type Fleet } from './highwater';
import { Kubernetes } from './kubernetes';
import { Recorder } from './recorder';

// A first build of the agent or the pages takes minutes.
const SHARED = { scope: 'worker', timeout: 900_000 } as const;

interface Shared {
  sharedBench: Bench;
  /** Every test's agent sees all of it, so each test keeps to names of its own. */
  kubernetes: Kubernetes;
  agentBinary: string;
  highwater: Highwater;
}

interface PerTest {
  bench: Bench;
  fleet: Fleet;
  recorder: Recorder;
  startAgent(to: Fleet | Recorder, options?: Omit<AgentOptions, 'url' | 'token'>): Agent;
}

export const test = base.extend<PerTest, Shared>({
  sharedBench: [
    async ({}, provide) => {
      const bench = new Bench();
      await provide(bench);
      await bench.close();
    },
    SHARED,
  ],
  kubernetes: [
    async ({ sharedBench }, provide) => {
      const cluster = await Kubernetes.start(sharedBench);
      await furnishCluster(cluster);
      await installSnapshotApi(cluster);
      await provide(cluster);
    },
    SHARED,
  ],
  agentBinary: [async ({ sharedBench }, provide) => provide(await buildAgent(sharedBench)), SHARED],
  highwater: [
    async ({}, provide) => {
      const highwater = await Highwater.start();
      await provide(highwater);
      await highwater.server.stop();
    },
    SHARED,
  ],

  async bench({}, provide, info) {
    const bench = new Bench();
    await provide(bench);
    if (info.status !== info.expectedStatus) await attachLog(info, 'lab.log', bench.logs());
    await bench.close();
  },
  async fleet({ highwater }, provide, info) {
    await provide(await highwater.addCluster());
    if (info.status !== info.expectedStatus) await attachLog(info, 'server.log', highwater.server.output());
  },
  recorder: async ({ bench }, provide) => provide(await Recorder.start(bench)),
  startAgent: ({ bench, agentBinary, kubernetes }, provide) =>
    provide(({ url, token }, options) =>
      runAgent(bench, agentBinary, kubernetes.kubeconfig, { url, token, ...options }),
    ),
});

async function attachLog(info: TestInfo, name: string, text: string): Promise<void> {
  await writeFile(info.outputPath(name), text);
  await info.attach(name, { path: info.outputPath(name) });
}
