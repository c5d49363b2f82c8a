import { expect, test } from 'vitest';
import { ingestReport } from '../ingest/ingest-report';
import type { ReportedWorkload } from '../ingest/report-schema';
import {
  at,
  iso,
  scriptedCluster,
  workload,
  type ReportedCopy,
} from '../ingest/scripted-cluster.test-support';
import { assessOrganisation } from './assessment';
import { createCluster } from './clusters';
import { listWorkloads, workloadQuerySchema } from './workload-list';

const targets = { 'highwater.dev/rpo.region': '1m', 'highwater.dev/rpo.cluster': '1m' };
const identity = { system: 'postgres/7', epoch: '1' };
// The same node name as the primary's, as names are only unique within a cluster.
const abroad = { node: 'node-a', zone: 'us-1', region: 'us', cluster: 'self' };

function primary(heldUntil: number, more = {}): ReportedWorkload {
  const seen: ReportedCopy = { id: 'unlisted/dr', kind: 'replica', knownAs: 'dr', dataTime: iso(heldUntil) };
  const orders = workload('orders', [seen], targets);
  Object.assign(orders.datasets[0], { identity, recovery: { failover: { automatic: true } } }, more);
  return orders;
}

function standby(copy: Partial<ReportedCopy> = {}, more = {}): ReportedWorkload {
  const copies: ReportedCopy[] = [{ id: 'primary', kind: 'replica', knownAs: 'dr', place: abroad, ...copy }];
  const datasets = [{ id: 'pg', identity: { ...identity, standby: true }, copies, ...more }];
  return { namespace: 'shop', kind: 'StatefulSet', name: 'orders', annotations: targets, datasets };
}

async function twoClusters() {
  const { db, send } = await scriptedCluster();
  const dr = await createCluster(db, 'dr');
  const sendDr = (seconds: number, ...workloads: ReportedWorkload[]) => {
    const header = {
      id: `dr-${seconds}`,
      observedAt: iso(seconds),
      sentAt: iso(seconds),
      intervalSeconds: 30,
    };
    return ingestReport(db, dr.id, { ...header, workloads }, at(seconds));
  };
  async function both(seconds: number) {
    await assessOrganisation(db, at(seconds));
    const { items } = await listWorkloads(db, workloadQuerySchema.parse({}), at(seconds));
    return Object.fromEntries(
      items.map((row) => [row.cluster, { ...row, codes: row.findings.map(({ code }) => code) }]),
    );
  }
  return {
    sendProd: (seconds: number, ...workloads: ReportedWorkload[]) => send(seconds, { workloads }),
    sendDr,
    both,
  };
}

test("a standby takes its lag from the primary's agent and its place from its own, on both sides", async () => {
  const { sendProd, sendDr, both } = await twoClusters();
  await sendProd(0, primary(-2));
  expect((await both(1)).prod.status).toBe('unprotected');
  await sendDr(2, standby());
  for (const side of Object.values(await both(3))) {
    const met = { status: 'met', rpoSeconds: 2 };
    expect(side).toMatchObject({
      status: 'met',
      scenarios: { region: met, cluster: met, node: { rpoSeconds: 2 } },
    });
    // Someone must promote it, which takes half an hour by default.
    expect(side.scenarios.node.rtoSeconds).toBeGreaterThan(1800);
  }

  for (const seconds of [30, 60]) await Promise.all([sendProd(seconds, primary(-2)), sendDr(seconds)]);
  expect(await both(61)).toMatchObject({ prod: { status: 'breached' }, dr: { status: 'breached' } });
});

test("the primary's side stops counting a standby whose agent is silent", async () => {
  const { sendProd, sendDr, both } = await twoClusters();
  await sendDr(0, standby());
  for (const seconds of [0, 30, 60, 89]) await sendProd(seconds, primary(seconds));
  expect((await both(89)).prod.status).toBe('met');
  expect((await both(91)).prod.status).toBe('unknown');
});

test('a standby that the primary cannot see counts by its own lag', async () => {
  const { sendProd, sendDr, both } = await twoClusters();
  await sendProd(0, primary(0));
  await sendDr(0, standby({ knownAs: undefined, dataTime: iso(-20) }));
  expect((await both(0)).prod.scenarios.region).toMatchObject({ status: 'met', rpoSeconds: 20 });
});

test("a clone's standby protects nothing, and a clone is no second primary", async () => {
  const { sendProd, sendDr, both } = await twoClusters();
  await sendProd(0, primary(0));
  await sendDr(0, primary(0, { identity: { ...identity, epoch: '2' } }));
  expect((await both(1)).prod.codes).not.toContain('two-primaries');
  await sendDr(2, standby({ dataTime: iso(2) }, { identity: { ...identity, epoch: '2', standby: true } }));
  expect(await both(3)).toMatchObject({
    prod: { status: 'unprotected' },
    dr: { codes: ['primary-elsewhere'] },
  });
});

test('a standby that is promoted beside a live primary is a finding, until that primary falls silent', async () => {
  const { sendProd, sendDr, both } = await twoClusters();
  await Promise.all([sendProd(0, primary(0)), sendDr(0, standby())]);
  await sendDr(10, standby({ kind: 'primary' }, { identity: { ...identity, epoch: '2' } }));
  const split = { status: 'unprotected', codes: expect.arrayContaining(['two-primaries']) };
  expect(await both(11)).toMatchObject({ prod: split, dr: split });
  await sendDr(80);
  expect((await both(95)).dr.codes).toEqual([]);
});
