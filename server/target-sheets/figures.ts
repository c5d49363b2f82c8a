import type { TierDefinition } from '../model/target';
import { SCENARIOS, type Scenario } from '../model/vocabulary';

export const MEASURES = ['rpo', 'rto'] as const;
export type Measure = (typeof MEASURES)[number];

/** One figure of a target, and one column of an export. */
export interface Slot {
  scenario: Scenario;
  measure: Measure;
  label: string;
}

export const SLOTS: Slot[] = SCENARIOS.flatMap((scenario) =>
  MEASURES.map((measure) => ({
    scenario,
    measure,
    label: `${scenario.charAt(0).toUpperCase()}${scenario.slice(1)} ${measure.toUpperCase()}`,
  })),
);

/** Seconds for each of `SLOTS`, and null where there is no target. */
export type Figures = (number | null)[];

export function figuresOf(targets: TierDefinition['targets'] = {}): Figures {
  return SLOTS.map(({ scenario, measure }) => targets[scenario]?.[`${measure}Seconds`] ?? null);
}

export function targetsOf(figures: Figures): TierDefinition['targets'] | null {
  const targets: TierDefinition['targets'] = {};
  SLOTS.forEach(({ scenario, measure }, slot) => {
    const seconds = figures[slot];
    if (seconds != null) (targets[scenario] ??= {})[`${measure}Seconds`] = seconds;
  });
  return Object.keys(targets).length > 0 ? targets : null;
}

/** To the millisecond, which is as fine as a cell is written. */
export function sameFigure(a: number | null | undefined, b: number | null | undefined): boolean {
  return a == null || b == null ? a === b : Math.round(a * 1000) === Math.round(b * 1000);
}

/** What a row held when it was exported. It tells the cells that were edited from those that were not. */
export interface Exported {
  mark?: string;
  tier: string;
  figures: Figures;
}

/** Tells a workload's own record from one that was copied down from another row. */
export const markOf = (workloadId: string): string => workloadId.replaceAll('-', '').slice(-8);

export function writeExported({ mark, tier, figures }: Exported): string {
  return `[${mark}:${figures.join('/')}] ${tier}`.trim();
}

export function readExported(cell: string): Exported | undefined {
  const [, mark, list = '', tier = ''] = /^\[(\w+):([\d./]*)\](.*)$/.exec(cell) ?? [];
  const figures = list.split('/').map((text) => (text === '' ? null : Number(text)));
  return figures.length === SLOTS.length
    ? { mark: mark?.toLowerCase(), tier: tier.trim(), figures }
    : undefined;
}
