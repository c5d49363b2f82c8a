import { isRestorePoint } from '../model/facts';
import type { Assessment, CopyState } from '../model/results';
import { SCENARIOS, type Scenario } from '../model/vocabulary';
import type { Check, ReportWorkload } from './document';

export type Protections = ReportWorkload['checks'] & { backedUp: Check; standby: Check };

const isLive = (copy: CopyState): boolean => copy.kind === 'primary' || copy.kind === 'replica';
const isSecond = (copy: CopyState): boolean => copy.kind !== 'primary';

/** Restore points that are kept together are one copy. Storage replicas are one system's copy too. */
function distinctCopies(copies: CopyState[]): number {
  const keys = copies
    .filter((copy) => copy.kind !== 'log')
    .map((copy) => (isRestorePoint(copy) ? JSON.stringify([copy.kind, copy.source, copy.place]) : copy.id));
  return new Set(keys).size;
}

/** Each must hold for every dataset. Without sound evidence, a check that does not pass is not known. */
export function protectionsOf(assessment: Assessment | null): Protections {
  const blind =
    !assessment?.datasets.length || SCENARIOS.some((each) => assessment.scenarios[each].lastKnown);
  const check = (scenario: Scenario, holds: (survivors: CopyState[]) => boolean): Check => {
    const left = new Set(
      assessment?.scenarios[scenario].fates
        .filter(({ fate }) => fate === 'wins' || fate === 'survives')
        .map(({ datasetId, copyId }) => `${datasetId}\0${copyId}`),
    );
    const results = assessment?.datasets.map(({ id, copies }) =>
      holds(copies.filter((copy) => left.has(`${id}\0${copy.id}`))),
    );
    return results?.length && results.every(Boolean) ? 'pass' : blind ? 'unknown' : 'fail';
  };
  return {
    threeCopies: check('pod', (copies) => distinctCopies(copies) >= 3),
    twoSystems: check('cluster', (copies) => copies.some(isSecond)),
    offSite: check('region', (copies) => copies.some(isSecond)),
    immutable: check('ransomware', (copies) => copies.length > 0),
    backedUp: check('corruption', (copies) => copies.some(isRestorePoint)),
    standby: check('zone', (copies) => copies.some(isLive)),
  };
}
