import { atPace } from '../candidates';
import { ENGINES, PROVIDERS, type PlanInputs } from '../inputs';
import { optionOf } from '../options';
import { paceAt } from '../pacing';
import type { Block, Option } from '../plan-types';
import { CONTEXT, inputsOf } from '../plans.test-support';
import { strategyOf } from '../search';
import { solverFor } from '../solver';

export const SUBJECT = { name: 'orders', namespace: 'shop' };

export const inputsWith = (workload: object, site: object = {}): PlanInputs =>
  inputsOf({ workload: { sizeGiB: 10, ...workload }, site, targets: { zone: { rpoSeconds: 0 } } });

/** Each block that can be used here as an option of its own, at its tightest pace or the one given. */
export function loneOptions(inputs: PlanInputs, intervalSeconds?: number): Option[] {
  const { trials, fresh, setting } = solverFor(inputs, CONTEXT);
  return trials.flatMap((trial) => {
    const { type, pacing } = trial;
    if (type.refusal || !pacing.tightest) return [];
    const pace = intervalSeconds && type.cadence ? paceAt(type, intervalSeconds, inputs) : pacing.tightest;
    return optionOf(strategyOf(fresh, [atPace(trial, pace)], inputs.targets), setting, CONTEXT);
  });
}

/** The option whose blocks are the first with each of these names. */
export function optionNamed(inputs: PlanInputs, names: string[], intervalSeconds?: number): Option {
  const options = loneOptions(inputs, intervalSeconds);
  const found = names.map((name) => {
    const option = options.find(({ blocks }) => blocks[0]?.name === name);
    if (!option) throw new Error(`No block is named "${name}".`);
    return option;
  });
  return { ...(found[0] as Option), blocks: found.flatMap(({ blocks }): Block[] => blocks) };
}

export const EVERY_SETTING: PlanInputs[] = ENGINES.flatMap((engine) =>
  PROVIDERS.flatMap((provider) =>
    [{ installed: [] }, { installed: ['Kasten', 'CloudNativePG'], zones: 2 }].map((site) =>
      inputsWith(
        { engine, canChangeApplication: true },
        { provider, regionRttMs: 8, sitesAreRegions: true, ...site },
      ),
    ),
  ),
);
