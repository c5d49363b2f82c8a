import clsx from 'clsx';
import { Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONE_TEXT, type Tone } from './badge';

export function Notice({
  tone = 'neutral',
  action,
  children,
}: {
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const Icon = tone === 'neutral' || tone === 'accent' ? Info : TriangleAlert;
  return (
    <div
      role={tone === 'bad' ? 'alert' : undefined}
      className={clsx(
        'flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border border-current/25 bg-current/6 px-3 py-2',
        TONE_TEXT[tone],
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2">
        <Icon className="mt-0.75 size-3.5 shrink-0" />
        <div className="min-w-0 text-ink">{children}</div>
      </div>
      {action}
    </div>
  );
}
