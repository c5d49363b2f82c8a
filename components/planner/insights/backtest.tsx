import { keepPreviousData, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Loaded } from '@/components/api/loaded';
import { refusalStatus, useTRPC } from '@/components/api/trpc';
import { UNPOLLED } from '@/components/api/unpolled';
import { ChartData } from '@/components/charts/chart-data';
import { DurationChart } from '@/components/charts/duration-chart';
import { keepUnitsTogether } from '@/components/format/duration-text';
import { formatMoment } from '@/components/format/time';
import { describeSeconds } from '@/components/status/wording';
import { Figure } from '@/components/ui/figure';
import { useDebounced } from '@/components/ui/use-debounced';
import { formatDuration } from '@/server/model/duration';
import type { BacktestView, Sawtooth } from '@/server/plans/views';

export function Backtest({
  workloadId,
  intervalSeconds,
}: {
  workloadId: string;
  intervalSeconds: number;
}): ReactNode {
  const settled = Number(useDebounced(String(intervalSeconds)));
  const query = useQuery(
    useTRPC().plans.backtest.queryOptions(
      { workloadId, intervalSeconds: settled },
      { ...UNPOLLED, placeholderData: keepPreviousData },
    ),
  );
  const refused = (refusalStatus(query.error) ?? 500) < 500;
  return (
    <div className="mt-3 space-y-2 border-t pt-3">
      <h3 className="font-semibold">Against its own history</h3>
      {refused ? (
        <p className="text-muted">{query.error?.message}</p>
      ) : (
        <Loaded query={query} what="the backtest">
          {(backtest) => (
            <div className={clsx(backtest.intervalSeconds !== intervalSeconds && 'outdated')}>
              <p className="mb-3">{keepUnitsTogether(backtest.summary)}</p>
              <div className="grid gap-4 md:grid-cols-2">
                <History label="As it ran" sawtooth={backtest.actual} backtest={backtest} />
                <History
                  label={`Replayed every ${formatDuration(backtest.intervalSeconds)}`}
                  sawtooth={backtest.replayed}
                  backtest={backtest}
                />
              </div>
            </div>
          )}
        </Loaded>
      )}
    </div>
  );
}

function History({
  label,
  sawtooth,
  backtest,
}: {
  label: string;
  sawtooth: Sawtooth;
  backtest: BacktestView;
}): ReactNode {
  const { from, to, target, actual, replayed } = backtest;
  const { peakSeconds, overTargetSeconds, points } = sawtooth;
  const targets = target ? [{ from, until: to, seconds: target.rpoSeconds }] : [];
  return (
    <div className="min-w-0">
      <dl className="mb-1">
        <Figure
          label={label}
          note={
            target &&
            `${describeSeconds(overTargetSeconds)} over its target of ${formatDuration(target.rpoSeconds)} (${target.scenario})`
          }
        >
          {formatDuration(peakSeconds)} at worst
        </Figure>
      </dl>
      <DurationChart
        className="h-40"
        label={label}
        from={from}
        to={to}
        points={points}
        reachSeconds={Math.max(actual.peakSeconds, replayed.peakSeconds)}
        marks={{ spans: [], restorePoints: [], targets }}
      />
      <ChartData
        label={label}
        items={points}
        columns={{
          Time: ({ at }) => formatMoment(at),
          Exposure: ({ seconds }) => describeSeconds(seconds, 'No figure'),
        }}
      />
    </div>
  );
}
