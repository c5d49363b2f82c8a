import clsx from 'clsx';
import type { ReactNode } from 'react';
import { ChartData } from '@/components/charts/chart-data';
import { formatBytes } from '@/components/format/quantity';
import { SCENARIO_WORDING } from '@/components/status/wording';
import { Card } from '@/components/ui/card';
import { Select } from '@/components/ui/field';
import type { Assessment } from '@/server/model/results';
import type { Scenario } from '@/server/model/vocabulary';
import { CopyChip, FATE_LOOK, groupName } from './copy-chip';
import { groupCopies, PLACE_LEVELS, splitByPlace, type CopyGroup } from './copy-groups';
import { describePlace } from './copy-wording';

interface CopyMapProps {
  assessment: Assessment;
  scenario: Scenario;
  datasetId: string | null;
  onDatasetChange: (id: string) => void;
}

export function CopyMap({
  assessment: { datasets, scenarios },
  scenario,
  datasetId,
  onDatasetChange,
}: CopyMapProps): ReactNode {
  const result = scenarios[scenario];
  const dataset =
    datasets.find(({ id }) => id === datasetId) ??
    datasets.find(({ id }) => id === result.datasetId) ??
    datasets[0];
  if (!dataset)
    return (
      <Card title="Copies">
        <p className="text-muted">No data has been reported for this workload.</p>
      </Card>
    );
  const groups = groupCopies(dataset, result.fates);
  const size = dataset.sizeBytes === null ? '' : ` (${formatBytes(dataset.sizeBytes)})`;
  return (
    <Card
      title={
        <>
          Copies{' '}
          <span className="ml-1 font-normal text-muted">
            of {dataset.id}
            {size}
          </span>
        </>
      }
      description={`${SCENARIO_WORDING[scenario].event}. Select a copy to see why it counts or not.`}
      actions={
        datasets.length > 1 && (
          <Select
            aria-label="Dataset"
            className="w-44"
            value={dataset.id}
            onChange={(event) => onDatasetChange(event.target.value)}
          >
            {datasets.map(({ id }) => (
              <option key={id} value={id}>
                {id}
              </option>
            ))}
          </Select>
        )
      }
    >
      <div className="mb-2 flex flex-wrap gap-2">
        <Places groups={groups} depth={0} failed={dataset.id === result.datasetId ? result.instance : null} />
      </div>
      <ChartData
        label="Copies"
        items={groups}
        columns={{
          Copy: groupName,
          Place: ({ copies }) => describePlace(copies[0].place),
          Fate: ({ fate }) => FATE_LOOK[fate].label,
          Why: ({ reason }) => reason,
        }}
      />
    </Card>
  );
}

/** Regions hold zones, and zones hold nodes. A copy sits in the smallest place that it is tied to. */
function Places({
  groups,
  depth,
  failed,
}: {
  groups: CopyGroup[];
  depth: number;
  failed: string | null;
}): ReactNode {
  const [outer, level] = [PLACE_LEVELS[depth - 1], PLACE_LEVELS[depth]];
  if (!level) return groups.map((group) => <CopyChip key={group.copies[0].id} group={group} />);
  return splitByPlace(groups, level).map(([name, members]) => {
    const inner = <Places groups={members} depth={depth + 1} failed={failed} />;
    // One box is enough to say that nothing more is known.
    const stillUnknown =
      name === undefined && members.every(({ copies }) => outer && copies[0].place[outer] === undefined);
    if (name === '*' || stillUnknown)
      return (
        <div key={name ?? ''} className="flex w-full flex-wrap gap-2">
          {inner}
        </div>
      );
    const struck = failed === `${level} ${name}` && members.some(({ fate }) => fate === 'dies');
    return (
      <div
        key={name ?? ''}
        className={clsx(
          'min-w-0 flex-1 rounded-lg border p-2 pt-1.5',
          ['basis-full', 'basis-44', 'basis-36'][depth],
          name === undefined && 'border-dashed border-edge',
          struck ? 'border-bad/50 bg-bad/4' : level === 'zone' && 'bg-canvas',
        )}
      >
        <p className="mb-1.5 text-2xs text-muted">
          <span className="capitalize">{level}</span>{' '}
          <span className="font-medium text-ink">{name ?? 'not known'}</span>
          {struck && <span className="font-medium text-bad"> · fails</span>}
        </p>
        <div className="flex flex-wrap gap-2">{inner}</div>
      </div>
    );
  });
}
