import { z } from 'zod';
import type { RuleView } from '@/server/fleet/views';

const pattern = z
  .string()
  .trim()
  .transform((text) => text || undefined);

const labels = z.string().transform((text, context) => {
  const found = new Map<string, string>();
  for (const pair of text.split(',').filter((part) => part.trim() !== '')) {
    const [, key, value = ''] = /^\s*([^\s=!]+)\s*=\s*([^\s=]*)\s*$/.exec(pair) ?? [];
    if (key === undefined)
      context.addIssue({ code: 'custom', message: 'Write labels as key=value, with commas between.' });
    else if (found.has(key)) context.addIssue({ code: 'custom', message: `${key} is given twice.` });
    else found.set(key, value);
  }
  return found.size > 0 ? Object.fromEntries(found) : undefined;
});

/** From what was typed to the ordered rules. */
export const rulesForm = z.object({
  rules: z.array(
    z
      .object({ tierId: z.string().min(1, 'Choose a tier.'), cluster: pattern, namespace: pattern, labels })
      .transform(({ tierId, ...match }): RuleView => ({ tierId, match })),
  ),
});

export function toRulesForm(rules: RuleView[]): z.input<typeof rulesForm> {
  return {
    rules: rules.map(({ tierId, match }) => ({
      tierId,
      cluster: match.cluster ?? '',
      namespace: match.namespace ?? '',
      labels: Object.entries(match.labels ?? {})
        .map(([key, value]) => `${key}=${value}`)
        .join(', '),
    })),
  };
}
