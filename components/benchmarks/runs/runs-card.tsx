import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Search, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { Input, Select } from '@/components/ui/field';
import { Pager } from '@/components/ui/pager';
import { useDebounced } from '@/components/ui/use-debounced';
import { TOOL_NAMES } from '../wording';
import { RunsTable } from './runs-table';
import { usePicks } from './use-picks';
import { useRunFilters } from './use-run-filters';

const PAGE_SIZE = 25;

export function RunsCard(): ReactNode {
  const [{ search, tool, workload, cursor }, setFilters] = useRunFilters();
  const { baseline, variant, toggle } = usePicks();
  const query = useQuery(
    useTRPC().benchmarks.list.queryOptions(
      {
        search: useDebounced(search.trim()) || undefined,
        tool: tool ?? undefined,
        workloadId: workload ?? undefined,
        cursor: cursor ?? undefined,
        limit: PAGE_SIZE,
      },
      { placeholderData: keepPreviousData },
    ),
  );
  return (
    <Card
      title="Runs"
      description="Mark runs as baseline and variant to compare them."
      flush
      actions={
        <>
          {workload !== null && (
            <Button
              aria-label="Show the runs of every workload"
              onClick={() => void setFilters({ workload: null, cursor: null })}
            >
              One workload
              <X />
            </Button>
          )}
          <div className="w-44">
            <Input
              type="search"
              aria-label="Search runs"
              placeholder="Search runs"
              value={search}
              onChange={(event) => void setFilters({ search: event.target.value, cursor: null })}
            />
          </div>
          <Select
            aria-label="Tool"
            value={tool ?? ''}
            onChange={(event) =>
              void setFilters({
                tool: TOOL_NAMES.find((name) => name === event.target.value) ?? null,
                cursor: null,
              })
            }
          >
            <option value="">Any tool</option>
            {TOOL_NAMES.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </>
      }
    >
      <Loaded query={query} what="runs">
        {(page) => (
          <div aria-busy={query.isPlaceholderData}>
            {page.items.length > 0 ? (
              <RunsTable
                runs={page.items}
                choices={[
                  { heading: 'Baseline', chosen: baseline, onToggle: (id) => toggle('baseline', id) },
                  { heading: 'Variant', chosen: variant, onToggle: (id) => toggle('variant', id) },
                ]}
              />
            ) : (
              <EmptyState
                icon={Search}
                title="No run matches"
                action={<Button onClick={() => void setFilters(null)}>Clear filters</Button>}
              >
                Try a shorter search, or another tool.
              </EmptyState>
            )}
            {page.total > 0 && (
              <Pager
                noun="run"
                page={page}
                busy={query.isPlaceholderData}
                cursor={cursor}
                onTurn={(next) => void setFilters({ cursor: next }, { history: 'push' })}
              />
            )}
          </div>
        )}
      </Loaded>
    </Card>
  );
}
