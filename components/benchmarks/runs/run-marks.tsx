import { CircleSlash, TrendingDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { RunRow } from '@/server/benchmarks/views';
import { describeRegression } from '../wording';

export function RunMarks({ run: { incomplete, regressions } }: { run: RunRow }): ReactNode {
  return (
    <>
      {incomplete !== null && (
        <span title={incomplete}>
          <Badge tone="doubt" icon={CircleSlash}>
            Incomplete
          </Badge>
        </span>
      )}
      {regressions.length > 0 && (
        <span title={regressions.map(describeRegression).join('\n')}>
          <Badge tone="bad" icon={TrendingDown}>
            Regression
          </Badge>
        </span>
      )}
    </>
  );
}
