import clsx from 'clsx';
import type { ReactNode } from 'react';
import { TONE_TEXT } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { Figure } from '@/components/ui/figure';
import { formatDuration } from '@/server/model/duration';
import type { ReportDocument } from '@/server/reports/document';
import { formatMoment, formatShare, OUTCOME_WORDS } from '@/server/reports/wording';
import { OUTCOME_LOOK, OutcomeBadge } from '../marks';

const COUNTS = [
  ['kept', 'kept'],
  ['missed', 'missed'],
  ['unproven', 'unproven'],
  ['noTarget', 'no-target'],
] as const;

export function SummaryCard({ report }: { report: ReportDocument }): ReactNode {
  const { summary, period, timeZone } = report;
  const { previous } = summary;
  const { tone, icon: Icon } = OUTCOME_LOOK[summary.verdict];
  const [from, to] = [period.from, period.to].map((time) => formatMoment(time, timeZone, 'second'));
  return (
    <Card
      title="Summary"
      description={`${report.organisation} · ${report.scope.label} · ${from} to ${to}`}
      actions={<OutcomeBadge outcome={summary.verdict} />}
    >
      <div className="flex gap-3 border-t py-4">
        <Icon className={clsx('mt-0.5 size-6 shrink-0', TONE_TEXT[tone])} />
        <div className="min-w-0">
          <p className="text-xl font-semibold tracking-tight">{summary.headline}</p>
          <p className="text-muted">{summary.change}</p>
        </div>
      </div>
      <dl className="grid grid-cols-2 gap-4 border-t pt-4 sm:grid-cols-3 lg:grid-cols-6">
        {COUNTS.map(([key, outcome]) => (
          <Figure
            key={key}
            label={OUTCOME_WORDS[outcome]}
            note={previous && `${previous[key].toLocaleString('en')} the period before`}
          >
            {summary[key].toLocaleString('en')}
          </Figure>
        ))}
        <Figure
          label="Time within target"
          note={previous && `${formatShare(previous.attainment)} the period before`}
        >
          {formatShare(summary.attainment)}
        </Figure>
        <Figure label="Breaches" note={`${formatDuration(summary.breachedSeconds)} in all`}>
          {summary.breachCount.toLocaleString('en')}
        </Figure>
      </dl>
      {summary.caveats.length > 0 && (
        <div className="mt-4 border-t pt-3">
          <h3 className="text-xs font-medium">What this verdict does not cover</h3>
          <ul className="list-disc pl-4 text-muted">
            {summary.caveats.map((caveat) => (
              <li key={caveat}>{caveat}</li>
            ))}
          </ul>
        </div>
      )}
    </Card>
  );
}
