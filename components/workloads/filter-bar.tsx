import { useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { STATUS_LOOK } from '@/components/status/wording';
import { Button } from '@/components/ui/button';
import { Checkbox, Input, Select } from '@/components/ui/field';
import { STATUSES } from '@/server/model/vocabulary';
import { isFiltered, NO_FILTERS, type FilterControls } from './use-workload-filters';

export function FilterBar({ filters, change }: FilterControls): ReactNode {
  const { data: facets } = useQuery(
    useTRPC().workloads.facets.queryOptions(undefined, { refetchInterval: 30_000 }),
  );
  return (
    <div role="search" className="grid grid-cols-2 items-center gap-2 sm:flex sm:flex-wrap">
      <div className="relative col-span-2 sm:w-60">
        <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
        <Input
          type="search"
          aria-label="Search workloads"
          placeholder="Search workloads"
          className="pl-8"
          value={filters.search}
          onChange={(event) => change({ search: event.target.value })}
        />
      </div>
      <Facet
        label="Status"
        all="Any status"
        value={filters.status}
        values={STATUSES}
        describe={(status) => STATUS_LOOK[status].label}
        onChange={(status) => change({ status })}
      />
      <Facet
        label="Cluster"
        all="All clusters"
        value={filters.cluster}
        values={facets?.clusters}
        onChange={(cluster) => change({ cluster })}
      />
      <Facet
        label="Namespace"
        all="All namespaces"
        value={filters.namespace}
        values={facets?.namespaces}
        onChange={(namespace) => change({ namespace })}
      />
      <Facet
        label="Tier"
        all="Any tier"
        value={filters.tier}
        values={facets?.tiers}
        onChange={(tier) => change({ tier })}
      />
      <label className="flex h-8 items-center gap-2 px-1">
        <Checkbox
          checked={filters.uncovered}
          onChange={(event) => change({ uncovered: event.target.checked })}
        />
        Only one copy
      </label>
      {isFiltered(filters) && (
        <Button variant="ghost" onClick={() => change(NO_FILTERS)}>
          Clear filters
        </Button>
      )}
    </div>
  );
}

interface FacetProps<Value extends string> {
  label: string;
  all: string;
  value: Value | null;
  values: readonly Value[] | undefined;
  describe?: (value: Value) => string;
  onChange: (value: Value | null) => void;
}

function Facet<Value extends string>({
  label,
  all,
  value,
  values = [],
  describe = String,
  onChange,
}: FacetProps<Value>): ReactNode {
  // A link may name a value that is no longer offered, and the filter in force must still show.
  const options = value === null || values.includes(value) ? values : [value, ...values];
  return (
    <Select
      aria-label={label}
      className="sm:w-38"
      value={value ?? ''}
      onChange={(event) => onChange((event.target.value as Value) || null)}
    >
      <option value="">{all}</option>
      {options.filter(Boolean).map((option) => (
        <option key={option} value={option}>
          {describe(option)}
        </option>
      ))}
    </Select>
  );
}
