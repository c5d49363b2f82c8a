import clsx from 'clsx';
import type { ReactNode } from 'react';
import { judgedSeconds } from '@/components/charts/attainment-chart';
import { ChartData } from '@/components/charts/chart-data';
import { Legend } from '@/components/charts/legend';
import { Card } from '@/components/ui/card';
import { formatDuration } from '@/server/model/duration';
import type { ReportDocument } from '@/server/reports/document';
import { formatKept, formatMoment, formatShare } from '@/server/reports/wording';

type Day = ReportDocument['days'][number];

const PAINTS = [
  ['metSeconds', 'Within target', 'bg-good/45'],
  ['unknownSeconds', 'Unknown', 'hatched text-doubt'],
  ['breachedSeconds', 'In breach', 'bg-bad/80'],
] as const;
const LEGEND = [...PAINTS, ['', 'Not monitored, or no target', 'bg-subtle ring ring-line'] as const].map(
  ([, label, paint]) => ({ label, swatch: `size-2.5 rounded-xs ${paint}` }),
);

// The date is already a local one, so it must not be shifted again.
const dayName = (day: Day): string => formatMoment(day.date, 'UTC', 'day');
const share = (day: Day): string =>
  formatShare(judgedSeconds(day) > 0 ? day.metSeconds / judgedSeconds(day) : null);

export function DaysCard({ days }: Pick<ReportDocument, 'days'>): ReactNode {
  const ends = new Set([...days.slice(0, 1), ...days.slice(-1)].map(dayName));
  return (
    <Card title="Day by day" description="Each day’s time, summed over the workloads that had a target.">
      <div className="space-y-2">
        <div
          role="img"
          aria-label="Each day’s share within target, unknown and in breach"
          className={clsx('flex h-28', days.length < 100 && 'gap-px md:gap-0.5')}
        >
          {days.map((day) => (
            <div
              key={day.date}
              title={`${dayName(day)}: ${share(day)} within target`}
              className="flex flex-1 flex-col-reverse bg-subtle"
            >
              {PAINTS.filter(([key]) => day[key] > 0).map(([key, , paint]) => (
                <div
                  key={key}
                  className={clsx('min-h-0.5', paint)}
                  style={{ flexGrow: (100 * day[key]) / judgedSeconds(day) }}
                />
              ))}
            </div>
          ))}
        </div>
        <p className="flex justify-between text-2xs text-muted">
          {[...ends].map((name) => (
            <span key={name}>{name}</span>
          ))}
        </p>
        <Legend items={LEGEND} />
        <ChartData
          label="Days"
          items={days}
          columns={{
            Day: dayName,
            Attainment: share,
            'Within target': (day) => formatKept(day.metSeconds),
            'In breach': (day) => formatDuration(day.breachedSeconds),
            Unknown: (day) => formatDuration(day.unknownSeconds),
          }}
        />
      </div>
    </Card>
  );
}
