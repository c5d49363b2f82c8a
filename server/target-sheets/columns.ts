import { fold } from './cells';
import { MEASURES, SLOTS } from './figures';

/** Each field's headers, without spaces or punctuation. */
const SPELLINGS = {
  cluster: ['cluster', 'clustername', 'kubernetescluster', 'k8scluster'],
  namespace: ['namespace', 'ns', 'kubernetesnamespace', 'k8snamespace'],
  kind: ['kind', 'workloadkind', 'workloadtype', 'resourcekind', 'resourcetype'],
  name: ['name', 'workload', 'workloadname'],
  tier: ['tier', 'tiername', 'recoverytier', 'drtier', 'servicetier', 'targettier'],
  scenarios: ['scenarios', 'scenario'],
  source: ['source'],
  exported: ['asexported'],
};

/** These name the workload only where no better column does. */
const STAND_INS = [
  'application',
  'applicationname',
  'app',
  'appname',
  'service',
  'servicename',
  'database',
  'system',
];

const FILLER = /^(?:target|objective|max|maximum|required|in|for|loss|failure|of)$/;
const UNIT = /^(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)$/;

export interface Column {
  index: number;
  header: string;
  /** A key of `SPELLINGS`, a measure, or a slot's label. Undefined for a column that is not read. */
  field?: string;
  /** For bare numbers, as in "RPO (minutes)". */
  unit?: string;
}

const squeeze = (header: string): string => fold(header).replace(/[^\p{L}\p{N}]/gu, '');

function meaningOf(header: string): Pick<Column, 'field' | 'unit'> {
  if (header.length > 100) return {};
  const plain = Object.entries(SPELLINGS).find(([, spellings]) => spellings.includes(squeeze(header)));
  if (plain) return { field: plain[0] };
  const words = fold(header.replace(/(?<=[a-z])(?=[A-Z])/g, ' '))
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(/recovery (p)oint|recovery (t)ime/, 'r$1$2o')
    .replace(/r[pt]o/g, ' $& ')
    .split(' ')
    .filter((word) => word !== '' && !FILLER.test(word));
  const unit = words.find((word) => UNIT.test(word));
  const rest = new Set(words.filter((word) => word !== unit));
  const are = (...wanted: string[]): boolean =>
    rest.size === wanted.length && wanted.every((word) => rest.has(word));
  const slot = SLOTS.find(({ scenario, measure }) => are(scenario, measure));
  return { field: slot?.label ?? MEASURES.find((measure) => are(measure)), unit };
}

const TARGET_FIELDS = ['tier', ...MEASURES, ...SLOTS.map(({ label }) => label)];

/** The columns, if these cells are a header: one names the workload, and one says something of its target. */
export function readHeader(cells: string[]): Column[] | undefined {
  const columns = cells.map((cell, index): Column => ({ index, header: cell.trim(), ...meaningOf(cell) }));
  const name =
    columns.find(({ field }) => field === 'name') ??
    columns.find(({ header }) => STAND_INS.includes(squeeze(header)));
  if (!name || !columns.some(({ field = '' }) => TARGET_FIELDS.includes(field))) return undefined;
  name.field = 'name';
  return columns;
}
