import { createSerializer, parseAsArrayOf, parseAsNativeArrayOf, parseAsString } from 'nuqs';

export const RUN_IDS = parseAsArrayOf(parseAsString).withDefault([]);

/** Each `variant` in the address is one set-up, to compare with the baseline. */
export const COMPARE_VIEW = {
  baseline: RUN_IDS,
  variant: parseAsNativeArrayOf(parseAsArrayOf(parseAsString)),
  compared: parseAsString,
};

export function compareLink(
  baseline: string[],
  variants: string[][],
  compared: string | null = null,
): string {
  return createSerializer(COMPARE_VIEW)('/benchmarks/compare', { baseline, variant: variants, compared });
}
