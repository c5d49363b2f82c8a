import { assess } from '../model/assess';
import type { Dataset } from '../model/facts';
import type { Assessment, Subject } from '../model/results';
import type { Target } from '../model/target';
import type { PlanInputs, PlanRequest } from '../planner/inputs';

/** Today's set-up as the dashboard would judge it, were the request's targets, size and restore rate true. */
export function todayUnder(
  subject: Subject,
  today: Assessment,
  given: PlanRequest,
  inputs: PlanInputs,
): Assessment {
  const { sizeGiB, restoreMiBPerSecond } = given.workload ?? {};
  const overrides = [given.targets, given.reachSeconds, given.responseSeconds, sizeGiB, restoreMiBPerSecond];
  if (overrides.every((value) => value === undefined)) return today;

  const bytesOf = (sizeBytes?: number | null): number =>
    Math.max(1, sizeBytes ?? subject.assumptions.sizeBytes);
  const totalBytes = today.datasets.reduce((sum, { sizeBytes }) => sum + bytesOf(sizeBytes), 0);
  const growth = sizeGiB === undefined ? 1 : (sizeGiB * 1024 ** 3) / totalBytes;
  const restoresAlike = Math.abs(growth - 1) < 0.01 && restoreMiBPerSecond === undefined;
  const changed = (dataset: Dataset): Dataset => ({
    ...dataset,
    ...(sizeGiB !== undefined && { sizeBytes: bytesOf(dataset.sizeBytes) * growth }),
    recovery: {
      ...dataset.recovery,
      ...(restoreMiBPerSecond !== undefined && { restoreBytesPerSecond: restoreMiBPerSecond * 1024 ** 2 }),
      measured: dataset.recovery?.measured?.filter(({ part }) => restoresAlike || part !== 'restore'),
    },
  });
  const facts = subject.history.facts.map((fact) =>
    fact.claim.type === 'dataset' && !restoresAlike
      ? { ...fact, claim: { ...fact.claim, dataset: changed(fact.claim.dataset) } }
      : fact,
  );
  const target: Target = {
    ...today.target,
    scenarios: Object.fromEntries(
      Object.entries(inputs.targets).map(([scenario, figures]) => [scenario, { ...figures, origin: 'hand' }]),
    ),
    minReachSeconds: inputs.reachSeconds,
    responseSeconds: inputs.responseSeconds,
    ...(given.targets && { faults: [], ignored: undefined }),
  };
  const targets = { at: (): Target => target, changes: [] };
  return assess({ ...subject, history: { ...subject.history, facts }, targets }, today.at) ?? today;
}
