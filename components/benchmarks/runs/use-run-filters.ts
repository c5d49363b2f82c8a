import { parseAsString, parseAsStringLiteral, useQueryStates, type UseQueryStatesReturn } from 'nuqs';
import { TOOL_NAMES } from '../wording';

const PARSERS = {
  search: parseAsString.withDefault(''),
  tool: parseAsStringLiteral(TOOL_NAMES),
  workload: parseAsString,
  cursor: parseAsString,
};

export function useRunFilters(): UseQueryStatesReturn<typeof PARSERS> {
  return useQueryStates(PARSERS);
}
