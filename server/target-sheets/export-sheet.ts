import type { Target, TargetOrigin } from '../model/target';
import type { Instant } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { spreadsheetText } from '../platform/spreadsheet';
import { guard, writeDuration } from './cells';
import { figuresOf, markOf, SLOTS, writeExported } from './figures';
import { knownWorkloads, targetsInForce } from './targets-in-force';

const ORIGINS: Record<TargetOrigin, string> = {
  hand: 'set by hand',
  annotation: 'annotation',
  'namespace-annotation': 'namespace annotation',
  rule: 'rule',
};

export function sourceOf({ scenarios, faults, ignored }: Target): string {
  if (ignored !== undefined) return 'opted out';
  const origins = Object.values(scenarios).map(({ origin }) => ORIGINS[origin]);
  if (faults.length > 0) origins.push('unreadable annotation or report');
  return [...new Set(origins)].join(' and ') || 'no target';
}

/** A row for each workload, with the target that is in force. */
export async function exportSheet({ sql }: OrgDb, now: Instant): Promise<string> {
  const ids = (await knownWorkloads(sql)).map(({ id }) => id);
  const rows = (await targetsInForce(sql, ids, now)).map(({ workload, target }) => {
    const [tier, figures] = [target.tier ?? '', figuresOf(target.scenarios)];
    return [
      ...[workload.cluster, workload.namespace, workload.kind, workload.name, tier].map(guard),
      ...figures.map((seconds) => (seconds === null ? '' : writeDuration(seconds))),
      sourceOf(target),
      writeExported({ mark: markOf(workload.id), tier, figures }),
    ];
  });
  const figureHeaders = SLOTS.map(({ label }) => label);
  return spreadsheetText([
    ['Cluster', 'Namespace', 'Kind', 'Name', 'Tier', ...figureHeaders, 'Source', 'As exported'],
    ...rows,
  ]);
}
