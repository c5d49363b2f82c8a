import {
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
  type inferParserType,
} from 'nuqs';
import type { WORKLOAD_SORTS } from '@/server/fleet/views';
import { STATUSES } from '@/server/model/vocabulary';

const SORTS: typeof WORKLOAD_SORTS = ['status', 'name', 'cluster', 'namespace', 'tier'];

const PARSERS = {
  search: parseAsString.withDefault(''),
  cluster: parseAsString,
  namespace: parseAsString,
  status: parseAsStringLiteral(STATUSES),
  tier: parseAsString,
  uncovered: parseAsBoolean.withDefault(false),
  sort: parseAsStringLiteral(SORTS).withDefault('status'),
  descending: parseAsBoolean.withDefault(false),
  cursor: parseAsString,
};

export type WorkloadFilters = inferParserType<typeof PARSERS>;

export interface FilterControls {
  filters: WorkloadFilters;
  change: (changes: Partial<WorkloadFilters>) => void;
}

export const NO_FILTERS = {
  search: '',
  cluster: null,
  namespace: null,
  status: null,
  tier: null,
  uncovered: false,
};

export function isFiltered(filters: WorkloadFilters): boolean {
  return Object.keys(NO_FILTERS).some((key) => filters[key as keyof typeof NO_FILTERS]);
}

/** Kept in the URL. Any change but a page turn goes back to the first page. */
export function useWorkloadFilters(): FilterControls {
  const [filters, setFilters] = useQueryStates(PARSERS);
  return {
    filters,
    change: (changes) =>
      void setFilters({ cursor: null, ...changes }, { history: 'search' in changes ? 'replace' : 'push' }),
  };
}
