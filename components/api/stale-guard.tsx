'use client';

import { useQueryClient, type QueryClient } from '@tanstack/react-query';
import { WifiOff } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { formatMoment } from '@/components/format/time';
import { Button } from '@/components/ui/button';
import type { Instant } from '@/server/model/vocabulary';

/** Catches a laptop that slept. Longer than the minute to which browsers slow a hidden tab's timers. */
const MAX_AGE_MS = 90_000;

function oldestStaleData(client: QueryClient): Instant | null {
  const times = client
    .getQueryCache()
    .findAll({ type: 'active', predicate: (query) => query.meta?.live !== false })
    .map((query) => query.state)
    .filter((state) => state.data !== undefined)
    .filter((state) => state.status === 'error' || Date.now() - state.dataUpdatedAt > MAX_AGE_MS)
    .map((state) => state.dataUpdatedAt);
  return times.length > 0 ? Math.min(...times) : null;
}

/** Watches every query on the page, so that no screen can forget to say that it is out of date. */
export function StaleGuard({ children }: { children: ReactNode }): ReactNode {
  const client = useQueryClient();
  const [staleSince, setStaleSince] = useState<Instant | null>(null);

  useEffect(() => {
    const timer = setInterval(() => setStaleSince(oldestStaleData(client)), 500);
    return () => clearInterval(timer);
  }, [client]);

  useEffect(() => {
    // On the body, to reach dialogs and popovers too.
    document.body.dataset.stale = String(staleSince !== null);
  }, [staleSince]);

  return (
    <>
      {staleSince !== null && (
        <div
          role="alert"
          className="sticky top-0 z-30 flex flex-wrap items-center gap-x-3 gap-y-2 bg-bad px-4 py-2 text-surface lg:px-6"
        >
          <WifiOff className="size-4 shrink-0" />
          <p className="min-w-0 flex-1 basis-56">
            <strong className="font-semibold">This page is out of date.</strong> It has not refreshed since{' '}
            {formatMoment(staleSince)}. Don’t rely on any status below.
          </p>
          <Button className="text-ink" onClick={() => void client.invalidateQueries()}>
            Try again
          </Button>
        </div>
      )}
      {children}
    </>
  );
}
