import Papa from 'papaparse';
import { beforeEach, expect, test } from 'vitest';
import { issueToken } from '../accounts/tokens';
import { callRest } from '../api/rest/call.test-support';
import { assignTier, listTiers, removeTier, saveRules, saveTier } from '../fleet/tiers';
import {
  at,
  scriptedCluster,
  snapshot,
  workload,
  type ScriptedCluster,
} from '../ingest/scripted-cluster.test-support';
import { exportSheet } from './export-sheet';
import { importSheet, previewSheet } from './import-sheet';

const HOUR = 3600;
const ODD_NAMES = ['=1+1', "'=1+1", '+a', '-a', '@a', 'Škoda café', '订单, "new"'];
let cluster: ScriptedCluster;
let tiers;

const by = (seconds: number, author = 'manager@example.com') => ({ author, now: at(seconds) });
const preview = (text: string | Buffer, seconds = 100) =>
  previewSheet(cluster.db, Buffer.from(text), at(seconds));
const apply = (text: string, seconds = 100, fingerprint?: string) =>
  importSheet(cluster.db, { file: Buffer.from(text), fingerprint }, by(seconds));
const assignments = () => cluster.db.prisma.assignment.findMany({ orderBy: { id: 'asc' } });
const told = ({ changes }) =>
  changes.flatMap(({ differences }) =>
    differences.map(
      ({ what, before, after, loosened }) => `${what}: ${before} > ${after}${loosened ? ' !' : ''}`,
    ),
  );

async function exportWith(edits: Record<string, Record<string, string>>) {
  const text = await exportSheet(cluster.db, at(50));
  const { data } = Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true });
  return Papa.unparse(data.map((row) => ({ ...row, ...edits[row.Name] })));
}

beforeEach(async () => {
  cluster = await scriptedCluster();
  tiers = Object.fromEntries((await listTiers(cluster.db)).tiers.map((tier) => [tier.definition.name, tier]));
  await saveRules(cluster.db, [{ tierId: tiers.basic.id, match: { labels: { ruled: '*' } } }], by(0));
  const workloads = [
    workload('orders', [snapshot(-HOUR)]),
    workload('ledger', [], { 'highwater.dev/tier': 'standard', 'highwater.dev/rpo.region': '1h1m1s' }),
    { ...workload('search', [], {}), labels: { ruled: 'yes' } },
    workload('scratch', [], { 'highwater.dev/ignore': 'a cache' }),
    workload('typo', [], { 'highwater.dev/rpo': '15' }),
    ...['shop', 'blog', ''].map((namespace) => ({ ...workload('db', [], {}), namespace })),
    ...ODD_NAMES.map((name, index) => workload(name, [], { 'highwater.dev/rpo.zone': `${index + 1}m` })),
  ];
  await cluster.send(0, { intervalSeconds: HOUR, complete: true, workloads });
});

test('an export gives the targets in force, keeps names as text, and imports as no change', async () => {
  const text = await exportSheet(cluster.db, at(50));
  expect(text).toContain('prod,shop,StatefulSet,search,basic,1 min,1 h,1 d 2 h,1 d,,,,,,,,,,,rule,');
  const cells = Papa.parse<string[]>(text).data.flat();
  expect(cells).toEqual(expect.arrayContaining(["'=1+1", "'+a", "'-a", "'@a", '1 h 1 min 1 s', 'opted out']));
  expect(cells.filter((cell) => /^[=+\-@]/.test(cell))).toEqual([]);
  expect(await apply(text)).toMatchObject({
    changes: [],
    unchanged: 15,
    ignoredColumns: [],
    clearedRows: [],
  });
  expect(await preview(text.replace("'@a", '@a'))).toMatchObject({ changes: [], unchanged: 15 });
  expect(await assignments()).toEqual([]);
});

test('a new tier brings its own figures, however often the file is imported', async () => {
  const text = await exportWith({
    ledger: { Tier: 'Critical' },
    search: { Tier: 'standard', 'Pod RTO': '2 min' },
  });
  expect(told(await apply(text))).toContain('Region RPO: 1 h 1 min 1 s > null !');
  expect(await assignments()).toMatchObject([
    { tierId: tiers.critical.id, targets: null, author: 'manager@example.com' },
    { tierId: tiers.standard.id, targets: { pod: { rtoSeconds: 120 } } },
  ]);
  expect((await cluster.list(100)).search.scenarios.pod).toMatchObject({
    targetRpoSeconds: 60,
    targetRtoSeconds: 120,
  });
  expect((await preview(text, 200)).changes).toEqual([]);
});

test('an old export does not undo what tiers and rules have done since', async () => {
  const text = await exportWith({ orders: { 'Zone RPO': '4 h' } });
  const untouched = await exportWith({});
  const { id, definition } = tiers.standard;
  await saveTier(
    cluster.db,
    { id, definition: { ...definition, targets: { pod: { rpoSeconds: 1 } } } },
    by(60),
  );
  await saveRules(cluster.db, [{ tierId: tiers.critical.id, match: { labels: { ruled: '*' } } }], by(70));
  expect((await apply(text)).changes.map(({ workload }) => workload.name)).toEqual(['orders']);
  expect(told(await preview(untouched, 200))).toEqual(['Zone RPO: 4 h > 15 min']);
});

test("a row filled down from another gives that row's target", async () => {
  const { data } = Papa.parse<Record<string, string>>(await exportWith({}), { header: true });
  const filled = Papa.unparse([{ ...data.find(({ Name }) => Name === 'search'), Name: 'orders' }]);
  await apply(filled);
  expect(await assignments()).toMatchObject([{ tierId: tiers.basic.id, targets: null }]);
});

test('a loosened figure is marked, and does not mend the past', async () => {
  const result = await apply(
    await exportWith({ orders: { 'Zone RPO': '4 hours' }, ledger: { 'Pod RPO': '0' } }),
  );
  expect(result).toMatchObject({ loosened: 1, unchanged: 13 });
  expect(told(result)).toEqual([
    'Zone RPO: 15 min > 4 h !',
    'Source: annotation > set by hand',
    'Pod RPO: 1 min > 0 s',
    'Source: annotation > set by hand',
  ]);
  expect((await cluster.list(100)).orders.status).toBe('met');
  expect((await cluster.past(99)).orders.status).toBe('breached');
});

test('an empty cell keeps, none drops, and auto hands back', async () => {
  const emptied = await preview(await exportWith({ ledger: { 'Region RPO': '' }, search: { Tier: '' } }));
  expect([emptied.changes.length, emptied.clearedRows.length]).toEqual([0, 2]);
  expect(told(await apply('name,region rpo\nledger,none'))).toContain('Region RPO: 1 h 1 min 1 s > null !');
  expect(told(await apply('name,tier\nledger,auto\nsearch,auto', 200))).toEqual([
    'Region RPO: null > 1 h 1 min 1 s',
    'Source: set by hand > annotation',
  ]);
  expect(await assignments()).toMatchObject([
    { validUntil: new Date(at(200)), endedBy: 'manager@example.com' },
  ]);
});

test('a weaker tier shows its lower objective and its lost reach', async () => {
  await apply('name,tier\nshop/db,critical');
  expect(told(await preview('name,tier\nshop/db,standard', 200))).toEqual(
    expect.arrayContaining(['Objective: 99.9% > 99% !', 'Reach: 12 h > null !']),
  );
});

test('a typed sheet uses the default scenarios, or those that it names', async () => {
  const result = await apply(
    'Application,Namespace,RPO (minutes),RTO,Scenarios,Owner\ndb,shop,0,,,A\ndb,blog,30,,region,B\ndb,blog,,2 h,pod; node,B',
  );
  expect(result.ignoredColumns).toEqual(['Owner']);
  expect((await assignments()).map(({ targets }) => targets)).toEqual([
    { pod: { rpoSeconds: 0 }, node: { rpoSeconds: 0 }, zone: { rpoSeconds: 0 } },
    { region: { rpoSeconds: 1800 }, pod: { rtoSeconds: 2 * HOUR }, node: { rtoSeconds: 2 * HOUR } },
  ]);
});

test('a figure typed beside a new tier counts, though the workload has it already', async () => {
  await apply('name,tier,zone rpo\norders,basic,15m');
  expect(await assignments()).toMatchObject([
    { tierId: tiers.basic.id, targets: { zone: { rpoSeconds: 900 } } },
  ]);
});

test('files as people save them read like a clean one', async () => {
  const clean = 'Name,Tier,Zone RPO\nŠkoda café,basic,4 h\n';
  const windows = Buffer.from(clean.replace('Š', '\x8a'), 'latin1');
  const forms = [
    clean.replaceAll(',', ';').replaceAll('\n', '\r\n'),
    clean.replaceAll(',', '\t').replaceAll('\n', '\r'),
    `\uFEFFsep=;\n${clean.replaceAll(',', ';')}`,
    `Targets, by name; 2026\n,,\n\n${clean.replace('\n', '\n\n , ,\n')},,\n${clean}`,
    clean.toUpperCase(),
    clean.normalize('NFD').replaceAll(' ', '\u00a0').replaceAll(',', ' , '),
    clean.replace('4 h', '4:00:00'),
    Buffer.from(`\uFEFF${clean}`, 'utf16le'),
    windows,
  ];
  const expected = told(await preview(clean));
  expect(expected).toContain('Zone RPO: 6 min > 4 h !');
  for (const form of forms) expect(told(await preview(form)), String(form)).toEqual(expected);
});

test('every bad row is named as a spreadsheet numbers it, and nothing changes', async () => {
  const rows = [
    'sep=,',
    'Title',
    '',
    'name,tier,pod rpo,note',
    'orders,basic,,"two\nlines"',
    'ORDERS,critical',
    'db,basic',
  ];
  rows.push(
    'nobody,basic',
    'ledger,gold',
    'search,,none',
    'typo,,15',
    'scratch,,1,5 h,x',
    'ledger,none',
    '+a,,9999 d',
    '"-a,basic',
  );
  const { message } = await apply(rows.join('\n')).catch((error) => error);
  expect(message.split('\n')).toEqual(
    [
      /^10 rows can't be used/,
      /^Row 5: Row 4 gives the same workload another tier/,
      /^Row 6: "db" could be .*prod\/blog\/StatefulSet\/db/,
      /^Row 7: There is no workload "nobody"/,
      /^Row 8: Tier "gold" is not one of critical/,
      /^Row 9: Pod RPO can't be none/,
      /^Row 10: pod rpo "15" needs a unit/,
      /^Row 11: It has more cells/,
      /^Row 12: This would leave no target/,
      /^Row 13: Pod RPO must be ten years at most/,
      /^Row 14: A quotation mark/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(await assignments()).toEqual([]);
});

test('a file that is no sheet of targets is refused with the cause', async () => {
  for (const [file, cause] of [
    ['PK\x03\x04…', /Save it as CSV/],
    ['', /empty/],
    ['a,b\n1,2', /No header/],
    ['name,rpo\n', /no rows/],
    ['name,rpo,RPO (h)\na,1h,2', /mean the same/],
    [`name,rpo\n${'a,1h\n'.repeat(60)}`, /Row 51: [^\n]*\nAnd 10 more/],
    [`name,rpo\n${'a,1h\n'.repeat(20_001)}`, /20,000 rows/],
    ['x'.repeat(8 * 1024 ** 2 + 1), /8 MiB/],
  ] as const)
    await expect(preview(file)).rejects.toThrow(cause);
});

test('an import is refused only if an edit since the preview alters it', async () => {
  const text = 'name,tier\norders,standard\nledger,standard';
  const { fingerprint } = await preview(text);
  const { ledger, search } = await cluster.list(100);
  await assignTier(cluster.db, { ids: [search.id], tierId: tiers.critical.id }, by(110));
  expect((await preview(text, 120)).fingerprint).toBe(fingerprint);
  // Later than the import's own time, as when it had to wait for this edit's lock.
  await assignTier(cluster.db, { ids: [ledger.id], tierId: tiers.critical.id }, by(131));
  await expect(apply(text, 130, fingerprint)).rejects.toMatchObject({ code: 'conflict' });
  expect(await assignments()).toHaveLength(2);
});

test('whoever ends a tier, a rule or an assignment is recorded', async () => {
  const { prisma } = cluster.db;
  await apply('name,tier\norders,critical');
  await apply('name,tier\norders,standard', 110);
  const { id, definition } = tiers.critical;
  await saveTier(cluster.db, { id, definition: { ...definition, objective: 0.9 } }, by(120, 'editor'));
  await saveRules(cluster.db, [], by(130, 'ruler'));
  await removeTier(cluster.db, id, by(140, 'remover'));
  const query = { where: { validUntil: { not: null } }, orderBy: { id: 'asc' } } as const;
  const ended = [
    await prisma.assignment.findMany(query),
    await prisma.tierVersion.findMany(query),
    await prisma.tierRule.findMany(query),
  ];
  expect(ended.flat().map(({ endedBy }) => endedBy)).toEqual([
    'manager@example.com',
    'editor',
    'remover',
    'ruler',
  ]);
});

test("a sheet can't name another organisation's workload", async () => {
  const other = await scriptedCluster();
  const file = Buffer.from('name,tier\norders,basic');
  await expect(importSheet(other.db, { file }, by(100))).rejects.toThrow(/There is no workload "orders"\.$/);
});

test('over REST, only a call without a dry run changes targets', async () => {
  const token = await issueToken(cluster.db, { name: 'ci' });
  const post = (query: string) => callRest(`/targets/import${query}`, token, 'name,tier\norders,basic');
  const dry = await post('?dryRun=true');
  expect(dry.body).toMatchObject({
    applied: false,
    loosened: 1,
    changes: [{ row: 2, workload: { name: 'orders' } }],
  });
  for (const query of ['?dryrun=true', '?dryRun', '?dryRun=perhaps'])
    expect((await post(query)).status).toBe(400);
  expect((await post('?fingerprint=stale')).status).toBe(409);
  expect(await assignments()).toEqual([]);
  expect((await post(`?fingerprint=${dry.body.fingerprint}`)).body.applied).toBe(true);
  expect(await assignments()).toMatchObject([{ author: 'API token ci' }]);
});
