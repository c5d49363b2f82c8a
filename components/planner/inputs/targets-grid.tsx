import { Fragment, type ReactNode } from 'react';
import { exactDuration } from '@/components/format/duration-text';
import { SCENARIO_WORDING } from '@/components/status/wording';
import { Field, Input } from '@/components/ui/field';
import { SCENARIOS } from '@/server/model/vocabulary';
import type { Planner } from '../use-planner';
import { TARGET_PATHS, targetPath, valueAt } from './fields';
import { hasOwnTargets, type Texts } from './typed-request';

export function TargetsGrid({ planner: { texts, faults, answer, change } }: { planner: Planner }): ReactNode {
  // Given targets replace a workload's own as a whole, so the first edit takes the rest along.
  const inherited: Texts =
    hasOwnTargets(texts) || answer?.request.targets
      ? {}
      : Object.fromEntries(
          TARGET_PATHS.map((path) => [
            path,
            exactDuration(valueAt(answer?.inputs, path) as number | undefined) || null,
          ]),
        );
  return (
    <>
      <div className="grid grid-cols-[auto_1fr_1fr] gap-x-2 gap-y-1.5">
        <span />
        <span className="text-xs text-muted">RPO: data lost</span>
        <span className="text-xs text-muted">RTO: time down</span>
        {SCENARIOS.map((scenario) => (
          <Fragment key={scenario}>
            <span className="pt-2 pr-1 text-xs font-medium">{SCENARIO_WORDING[scenario].label}</span>
            {(['rpo', 'rto'] as const).map((objective) => {
              const path = targetPath(scenario, objective);
              return (
                <Field
                  key={path}
                  labelHidden
                  label={`${SCENARIO_WORDING[scenario].label} ${objective.toUpperCase()}`}
                  error={faults[path]}
                >
                  <Input
                    autoComplete="off"
                    maxLength={64}
                    value={texts[path] ?? inherited[path] ?? ''}
                    onChange={({ target }) => change({ ...inherited, [path]: target.value })}
                  />
                </Field>
              );
            })}
          </Fragment>
        ))}
      </div>
      {faults.targets ? (
        <p role="alert" className="mt-2 text-xs text-bad">
          {faults.targets}
        </p>
      ) : (
        <p className="mt-2 text-xs text-muted">
          {texts.workloadId && !hasOwnTargets(texts)
            ? 'The workload’s own. Changing them here changes only this plan.'
            : 'Such as 0, 90 s, 15 min or 4 h. Empty means no target.'}
        </p>
      )}
    </>
  );
}
