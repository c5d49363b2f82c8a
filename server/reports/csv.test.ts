import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { renderCsv } from './csv';
import { exampleDocument, exampleWorkload } from './example-document.test-support';

function rowsOf(csv: Buffer) {
  return Papa.parse<Record<string, string>>(csv.toString(), { header: true, skipEmptyLines: true }).data;
}

it('has a row for each workload, under the names of the JSON fields', () => {
  const csv = renderCsv(exampleDocument());
  expect([...csv.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(csv.toString().split('\r\n')).toHaveLength(3);
  const [row] = rowsOf(csv);
  expect(row).toMatchObject({
    name: 'orders',
    metSeconds: '2410200',
    breachedSeconds: '7200',
    unknownSeconds: '1800',
    lastRestoreTestAt: '',
    'zone.targetRpoSeconds': '900',
    'zone.worstRpoSeconds': '8100',
    'region.targetRpoSeconds': '',
    'checks.offSite': 'fail',
    'period.from': '2026-01-31T23:00:00.000Z',
  });
  const fields = Object.keys(exampleWorkload()).filter((field) => !['scenarios', 'checks'].includes(field));
  expect(Object.keys(row)).toEqual(expect.arrayContaining(fields));
});

it('keeps names as text', () => {
  const formulas = ['=1+1', '+1', '-1', '@SUM(A1)', '\t=1', '\r=1', '=1\n+2'];
  const plain = ['a,"b"\nc', '订单 Заказы'];
  const workloads = [...formulas, ...plain].map((name) => exampleWorkload({ name }));
  expect(rowsOf(renderCsv(exampleDocument({ workloads }))).map((row) => row.name)).toEqual([
    ...formulas.map((name) => `'${name}`),
    ...plain,
  ]);
});
