'use client';

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { PageHeader } from '@/components/ui/page-header';
import { HeartbeatCard } from './heartbeat-card';
import { TimingCard } from './timing-card';

export function AlertSettingsScreen(): ReactNode {
  const trpc = useTRPC();
  const settings = useQuery(trpc.alerts.settings.queryOptions());
  const heartbeat = useQuery(trpc.heartbeat.get.queryOptions());
  return (
    <>
      <PageHeader
        title="Alert settings"
        description="When people are told, and who watches Highwater itself."
      />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <Loaded query={settings} what="the settings">
          {(saved) => <TimingCard settings={saved} />}
        </Loaded>
        <Loaded query={heartbeat} what="the heartbeat">
          {(saved) => <HeartbeatCard heartbeat={saved} />}
        </Loaded>
      </div>
    </>
  );
}
