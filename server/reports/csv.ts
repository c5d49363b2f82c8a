import { SCENARIOS } from '../model/vocabulary';
import { spreadsheetText } from '../platform/spreadsheet';
import type { ReportDocument, ReportWorkload } from './document';

type Value = string | number | boolean | null;
type Column = [header: string, value: (workload: ReportWorkload) => Value];

const FIELDS = [
  'cluster',
  'namespace',
  'kind',
  'name',
  'tier',
  'application',
  'outcome',
  'objective',
  'attainment',
  'metSeconds',
  'breachedSeconds',
  'unknownSeconds',
  'noTargetSeconds',
  'beforeMonitoringSeconds',
  'absentSeconds',
  'breachCount',
  'worstRpoSeconds',
  'totalLoss',
  'rtoSeconds',
  'rtoBasis',
  'lastRestoreTestAt',
  'deleted',
  'optedOut',
] as const;
const SCENARIO_FIELDS = [
  'targetRpoSeconds',
  'targetRtoSeconds',
  'worstRpoSeconds',
  'totalLoss',
  'rtoSeconds',
  'rtoBasis',
  'metSeconds',
  'breachedSeconds',
  'unknownSeconds',
] as const;
const CHECK_FIELDS = ['threeCopies', 'twoSystems', 'offSite', 'immutable'] as const;

/** A row for each workload. The headers are the JSON's field names. */
export function renderCsv(document: ReportDocument): Buffer {
  const columns: Column[] = [
    ...FIELDS.map((field): Column => [field, (workload) => workload[field]]),
    ...SCENARIOS.flatMap((scenario) =>
      SCENARIO_FIELDS.map((field): Column => [
        `${scenario}.${field}`,
        (workload) => workload.scenarios.find((row) => row.scenario === scenario)?.[field] ?? null,
      ]),
    ),
    ...CHECK_FIELDS.map((field): Column => [`checks.${field}`, (workload) => workload.checks[field]]),
    ['id', (workload) => workload.id],
    ['period.from', () => document.period.from],
    ['period.to', () => document.period.to],
    ['sample', () => document.sample],
  ];
  const rows = document.workloads.map((workload) => columns.map(([, value]) => value(workload)));
  return Buffer.from(spreadsheetText([columns.map(([header]) => header), ...rows]));
}
