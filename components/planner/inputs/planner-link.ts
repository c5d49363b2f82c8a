import { exactDuration } from '@/components/format/duration-text';
import type { SavedPlan } from '@/server/plans/views';
import { URL_KEYS, valueAt } from './fields';

/** The same question again. What was measured or assumed is left out, to be found afresh. */
export function plannerLink({ inputs, origins, workload, option }: SavedPlan): string {
  const query = new URLSearchParams(workload ? { workload: workload.id } : {});
  for (const [path, key] of Object.entries(URL_KEYS)) {
    const value = valueAt(inputs, path);
    if (value === undefined || (origins[path] ?? 'given') !== 'given') continue;
    query.set(key, path.endsWith('Seconds') ? exactDuration(Number(value)) : String(value));
  }
  query.set('option', option.id);
  return `/planner?${query}`;
}
