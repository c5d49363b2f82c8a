import { useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { UNPOLLED } from '@/components/api/unpolled';
import { useTRPC } from '@/components/api/trpc';
import { useDebounced } from '@/components/ui/use-debounced';
import type { PlanAnswer } from '@/server/plans/views';
import { URL_KEYS } from './inputs/fields';
import { asSentence, faultsIn, requestOf, type Faults, type TypedRequest } from './inputs/typed-request';
import { useUrlTexts, type UrlTexts } from './use-url-texts';

export interface Answer extends PlanAnswer {
  request: TypedRequest;
}

export interface Planner extends UrlTexts {
  faults: Faults;
  /** The last answer stays on show while the next is worked out, or an input is at fault. */
  answer: Answer | undefined;
  state: 'blank' | 'working' | 'faulty' | 'failed' | 'current';
  error: { message: string } | null;
  retry: () => void;
}

export function usePlanner(): Planner {
  const { texts, change, startOver } = useUrlTexts();
  const typed = JSON.stringify(
    requestOf(Object.fromEntries(Object.keys(URL_KEYS).map((path) => [path, texts[path] ?? null]))),
  );
  const settled = useDebounced(typed);
  const request = useMemo(() => JSON.parse(settled) as TypedRequest, [settled]);
  const faults = faultsIn(request);
  const blank = request.workloadId === undefined && request.targets === undefined;
  const query = useQuery(
    useTRPC().plans.make.queryOptions(request, {
      ...UNPOLLED,
      enabled: !blank && Object.keys(faults).length === 0,
    }),
  );

  const [last, setLast] = useState<Answer>();
  if (query.data && (last?.plan !== query.data.plan || last.request !== request))
    setLast({ ...query.data, request });

  const field = query.error?.data?.field;
  if (query.error && field && (field === 'targets' || field in URL_KEYS))
    faults[field] = asSentence(query.error.message.replace(new RegExp(`^${field}:? `), ''));

  function stateNow(): Planner['state'] {
    if (typed !== settled) return 'working';
    if (blank) return 'blank';
    if (Object.keys(faults).length > 0) return 'faulty';
    return query.error ? 'failed' : query.data ? 'current' : 'working';
  }

  return {
    texts,
    change,
    startOver,
    faults,
    // Another workload's measurements must not pass for this one's.
    answer: !blank && last?.request.workloadId === (texts.workloadId || undefined) ? last : undefined,
    state: stateNow(),
    error: query.error,
    retry: () => void query.refetch(),
  };
}
