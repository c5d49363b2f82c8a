import clsx from 'clsx';
import type { ReactNode } from 'react';
import { ChartData } from '@/components/charts/chart-data';
import { Legend } from '@/components/charts/legend';
import { counted } from '@/components/format/quantity';
import { Badge, TONE_TEXT } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import type { Comparison, MetricChange } from '@/server/benchmarks/views';
import { formatChange, METRICS } from '../wording';
import { SpreadPlot } from './spread-plot';
import { describeInterval, VERDICTS } from './verdicts';

interface ComparisonViewProps {
  comparison: Comparison;
  /** Only the headline and the first latency. */
  brief?: boolean;
  children?: ReactNode;
}

export function ComparisonView({ comparison, brief, children }: ComparisonViewProps): ReactNode {
  const { baseline, variant, paired, summary, changes, warnings } = comparison;
  const [headline, ...others] = changes;
  const latency = others.find(({ metric }) => metric.endsWith('Ms'));
  const shown = changes.filter((change) => !brief || change === headline || change === latency);
  return (
    <article data-testid="comparison" className="space-y-3 px-4 py-3">
      <div className="flex flex-wrap items-start gap-x-6 gap-y-2">
        <div className="min-w-0 flex-1 basis-64">
          <h3 className="font-medium">
            {variant.label} <span className="font-normal text-muted">against</span> {baseline.label}
          </h3>
          <p className="text-muted">{summary}</p>
        </div>
        {headline && <Headline change={headline} />}
      </div>
      {warnings.length > 0 && (
        <Notice tone="warn">
          <ul>
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </Notice>
      )}
      <ul className="space-y-2">
        {shown.map((change) => (
          <ChangeRow key={change.metric} change={change} />
        ))}
      </ul>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <div className="mr-auto">
          <Legend
            items={[
              {
                label: `Baseline, ${counted(baseline.runIds.length, 'run')}`,
                swatch: 'size-2 rounded-full border border-muted',
              },
              {
                label: `Variant, ${counted(variant.runIds.length, 'run')}${paired ? ', paired' : ''}`,
                swatch: 'size-2 rounded-full bg-accent',
              },
              ...(headline?.interval
                ? [{ label: '95% interval', swatch: 'h-2 w-4 rounded-xs bg-accent/25' }]
                : []),
            ]}
          />
        </div>
        {children}
        <ChartData
          label="Spread"
          items={shown}
          columns={{
            Figure: ({ metric }) => METRICS[metric].label,
            'Baseline runs': ({ metric, baselineValues }) =>
              baselineValues.map((value) => METRICS[metric].format(value)).join('; '),
            'Variant runs': ({ metric, variantValues }) =>
              variantValues.map((value) => METRICS[metric].format(value)).join('; '),
            Change: ({ change }) => formatChange(change),
            '95% interval': describeInterval,
            Verdict: ({ verdict }) => VERDICTS[verdict].label,
          }}
        />
      </div>
    </article>
  );
}

function Headline({ change: { metric, change, verdict } }: { change: MetricChange }): ReactNode {
  const { label, tone, icon } = VERDICTS[verdict];
  return (
    <p className="flex items-center gap-2">
      <span className="text-xs text-muted">{METRICS[metric].label}</span>
      <span
        data-testid="headline-change"
        className={clsx(
          'tracking-tight tabular-nums',
          tone === 'neutral' ? 'text-base text-muted' : 'text-2xl font-semibold',
        )}
      >
        {formatChange(change)}
      </span>
      <Badge tone={tone} icon={icon}>
        {label}
      </Badge>
    </p>
  );
}

function ChangeRow({ change }: { change: MetricChange }): ReactNode {
  const { label, format } = METRICS[change.metric];
  const verdict = VERDICTS[change.verdict];
  return (
    <li className="grid grid-cols-[1fr_auto] items-center gap-x-4 gap-y-1 text-xs tabular-nums sm:grid-cols-[12rem_1fr_10rem]">
      <div>
        <p className="font-medium">{label}</p>
        <p className="text-muted">
          {format(change.baseline)} → {format(change.variant)}
        </p>
      </div>
      <div className="max-sm:order-last max-sm:col-span-2">
        <SpreadPlot change={change} />
      </div>
      <div className="text-right">
        <p className={TONE_TEXT[verdict.tone]}>
          {formatChange(change.change)}, {verdict.label.toLowerCase()}
        </p>
        <p className="text-muted">{describeInterval(change)}</p>
      </div>
    </li>
  );
}
