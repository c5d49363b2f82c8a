import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { formatMoment } from '@/server/reports/wording';
import type { ReportView } from '@/server/reports/views';

export function SignOffsCard({
  signOffs,
  timeZone,
}: Pick<ReportView, 'signOffs'> & { timeZone: string }): ReactNode {
  return (
    <Card title="Sign-offs">
      {signOffs.length === 0 && <p className="text-muted">Nobody has signed this report off yet.</p>}
      <ul className="space-y-3">
        {signOffs.map(({ reviewer, comment, signedAt }) => (
          <li key={`${reviewer} ${signedAt}`} className="border-l-2 border-edge pl-3">
            <p className="whitespace-pre-line">{comment}</p>
            <p className="text-xs text-muted">
              {reviewer}, {formatMoment(signedAt, timeZone, 'second')}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
