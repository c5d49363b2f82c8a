import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { issueToken } from '../accounts/tokens';
import { handleRest } from '../api/rest/dispatch';
import {
  at,
  scriptedCluster,
  snapshot,
  workload,
  type ScriptedCluster,
} from '../ingest/scripted-cluster.test-support';
import { fleetMetrics } from './metrics';

const HOSTILE = 'a"} 1 \\ {b="😀\\n';
let cluster: ScriptedCluster;

/** Reads the text format by its published grammar, and fails on any line outside it. */
function samplesOf(text: string) {
  return text
    .split('\n')
    .filter((line) => line && !line.startsWith('# '))
    .map((line) => {
      const [, name, labels, value] = /^(\w+)\{((?:\w+="(?:[^"\\]|\\["\\n])*",?)*)\} (\S+)$/.exec(line);
      const pairs = [...labels.matchAll(/(\w+)=("(?:[^"\\]|\\.)*")/g)].map(([, key, quoted]) => [
        key,
        JSON.parse(quoted),
      ]);
      return { ...Object.fromEntries(pairs), name, value };
    });
}
const scrape = async (seconds: number) => samplesOf((await fleetMetrics(cluster.db, at(seconds))).text);
const zoneOf = (samples, name: string) =>
  Object.fromEntries(
    samples
      .filter((each) => each.workload === name && each.scenario === 'zone')
      .map((each) => [each.name.replace('highwater_', ''), each.status ?? each.value]),
  );

beforeAll(async () => {
  cluster = await scriptedCluster();
  const targets = { 'highwater.dev/rpo.zone': '15m', 'highwater.dev/rto.zone': '4h' };
  await cluster.send(0, {
    workloads: [
      workload('orders', [snapshot(-60)], targets),
      workload('bare', []),
      workload(HOSTILE, [snapshot(-1000)]),
    ],
  });
  await cluster.list(0);
});

test('figures, targets and status are served, whatever a workload is named', async () => {
  const samples = await scrape(10);
  expect(zoneOf(samples, 'orders')).toMatchObject({
    scenario_status: 'met',
    rpo_seconds: '70',
    target_rpo_seconds: '900',
    target_rto_seconds: '14400',
  });
  expect(zoneOf(samples, 'bare')).toMatchObject({
    scenario_status: 'unprotected',
    rpo_seconds: '+Inf',
    rto_seconds: '+Inf',
  });
  expect(zoneOf(samples, HOSTILE)).toMatchObject({ scenario_status: 'breached', rpo_seconds: '1010' });
});

test("the dashboard's queries name only metrics and labels that are served", async () => {
  const samples = await scrape(10);
  const { panels, templating } = JSON.parse(readFileSync('deploy/grafana-dashboard.json', 'utf8'));
  const queries = [
    ...panels.flatMap(({ targets }) => targets.map(({ expr }) => expr)),
    ...templating.list.slice(1).map(({ query }) => query),
  ];
  for (const query of queries) {
    expect(query).toContain('highwater_');
    for (const [, name, matchers = ''] of query.matchAll(/(highwater_\w+)(\{.*?\})?/g)) {
      const labels = [...matchers.matchAll(/(\w+)[=!]/g)].map(([, label]) => label);
      expect(Object.keys(samples.find((each) => each.name === name) ?? {}), query).toEqual(
        expect.arrayContaining(['name', ...labels]),
      );
    }
  }
});

test("a token gets its own organisation's metrics as text", async () => {
  const get = async ({ db }: ScriptedCluster) =>
    handleRest(
      new Request('http://localhost/api/v1/metrics', {
        headers: { authorization: `Bearer ${await issueToken(db, { name: 'scraper' })}` },
      }),
    );
  const response = await get(cluster);
  expect(response.headers.get('content-type')).toBe('text/plain; version=0.0.4; charset=utf-8');
  expect(await response.text()).toContain('workload="orders"');
  expect(samplesOf(await (await get(await scriptedCluster())).text())).toEqual([]);
});

test('a silent agent leaves no figure that looks good', async () => {
  await cluster.list(400);
  const samples = await scrape(400);
  expect(zoneOf(samples, 'orders')).toEqual({
    scenario_status: 'unknown',
    target_rpo_seconds: '900',
    target_rto_seconds: '14400',
  });
  expect(samples).toContainEqual({
    name: 'highwater_reporter_silent',
    cluster: 'prod',
    reporter: 'agent',
    value: '1',
  });
});
