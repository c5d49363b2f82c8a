import { Info, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { counted } from '@/components/format/quantity';
import { Card } from '@/components/ui/card';
import type { Assessment } from '@/server/model/results';

export function FindingsCard({ assessment: { findings, questions } }: { assessment: Assessment }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <Card
      title="Findings"
      flush
      actions={
        questions.length > 0 && (
          <Link href="/#questions" className="link text-xs">
            Answer {counted(questions.length, 'question')}
          </Link>
        )
      }
    >
      <ul className="divide-y">
        {findings.map(({ severity, message }) => (
          <li
            key={message}
            className="flex gap-2 px-4 py-2 [&_svg]:mt-0.75 [&_svg]:size-3.5 [&_svg]:shrink-0"
          >
            {severity === 'warning' ? (
              <TriangleAlert role="img" aria-label="Warning" className="text-warn" />
            ) : (
              <Info role="img" aria-label="Note" className="text-muted" />
            )}
            <p className="min-w-0">{message}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
