import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { UNPOLLED } from '@/components/api/unpolled';
import type { ReportChoices } from '@/server/reports/views';

/** Loads the organisation's time zone, and the names that a scope can take. */
export function WithChoices({ children }: { children: (choices: ReportChoices) => ReactNode }): ReactNode {
  const query = useQuery(useTRPC().reports.choices.queryOptions(undefined, UNPOLLED));
  return (
    <Loaded query={query} what="the report settings">
      {children}
    </Loaded>
  );
}
