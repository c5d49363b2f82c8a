'use client';

import { useQuery } from '@tanstack/react-query';
import { parseAsString, useQueryStates } from 'nuqs';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Select } from '@/components/ui/field';
import { PageHeader } from '@/components/ui/page-header';
import { DeliveryLog } from './delivery-log';

export function DeliveriesScreen(): ReactNode {
  const channels = useQuery(useTRPC().channels.list.queryOptions()).data;
  const [{ channel }, setView] = useQueryStates({ channel: parseAsString, cursor: parseAsString });
  return (
    <>
      <PageHeader
        title="Delivery log"
        description="Every message, and what became of it."
        actions={
          <Select
            aria-label="Channel"
            className="w-52"
            value={channel ?? ''}
            onChange={(event) => void setView({ channel: event.target.value || null, cursor: null })}
          >
            <option value="">All channels</option>
            {channel && !channels?.some(({ id }) => id === channel) && (
              <option value={channel}>Unknown channel</option>
            )}
            {channels?.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        }
      />
      <DeliveryLog channelId={channel ?? undefined} />
    </>
  );
}
