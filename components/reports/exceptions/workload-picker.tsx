import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Failure } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { UNPOLLED } from '@/components/api/unpolled';
import { Field, Input, Select } from '@/components/ui/field';
import { useDebounced } from '@/components/ui/use-debounced';
import { workloadPath } from '@/server/reports/wording';

const MOST_SHOWN = 50;

/** Searches on the server, as a fleet is too large for one list. */
export function WorkloadPicker({
  error,
  onPick,
}: {
  error?: string;
  onPick: (id: string) => void;
}): ReactNode {
  const [search, setSearch] = useState('');
  const [picked, setPicked] = useState<[id: string, path: string]>();
  const query = useQuery(
    useTRPC().workloads.list.queryOptions(
      { search: useDebounced(search.trim()) || undefined, sort: 'name', limit: MOST_SHOWN },
      { ...UNPOLLED, placeholderData: keepPreviousData },
    ),
  );
  const paths = new Map(query.data?.items.map((workload) => [workload.id, workloadPath(workload)]));
  const hint = query.data?.nextCursor
    ? `These are the first ${MOST_SHOWN}. Search to narrow them.`
    : query.data?.items.length === 0
      ? 'No workload matches.'
      : undefined;
  if (picked) paths.set(...picked);
  return (
    <>
      <Field label="Search workloads">
        <Input
          type="search"
          maxLength={200}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      </Field>
      <Field label="Workload" hint={hint} error={error}>
        <Select
          value={picked?.[0] ?? ''}
          onChange={({ target: { value } }) => {
            setPicked([...paths].find(([id]) => id === value));
            onPick(value);
          }}
        >
          <option value="">{query.isPending ? 'Loading…' : 'Choose one'}</option>
          {[...paths].map(([id, path]) => (
            <option key={id} value={id}>
              {path}
            </option>
          ))}
        </Select>
      </Field>
      <Failure error={query.error} />
    </>
  );
}
