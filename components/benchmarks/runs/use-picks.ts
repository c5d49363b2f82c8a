import { createSerializer, useQueryStates } from 'nuqs';
import { RUN_IDS } from '../compare/compare-link';

type SideName = 'baseline' | 'variant';

const PARSERS = { baseline: RUN_IDS, variant: RUN_IDS };

interface Picks extends Record<SideName, string[]> {
  toggle: (side: SideName, id: string) => void;
  clear: () => void;
}

/** The runs marked for comparison, kept in the URL. A run is on one side at most. */
export function usePicks(): Picks {
  const [picks, setPicks] = useQueryStates(PARSERS);
  return {
    ...picks,
    toggle(side, id) {
      const without = (ids: string[]): string[] => ids.filter((other) => other !== id);
      const next = { baseline: without(picks.baseline), variant: without(picks.variant) };
      if (!picks[side].includes(id)) next[side].push(id);
      void setPicks(next);
    },
    clear: () => void setPicks(null),
  };
}

export function picksLink(baseline: string[], variant: string[]): string {
  return createSerializer(PARSERS)('/benchmarks?view=runs', { baseline, variant });
}
