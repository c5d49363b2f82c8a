import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBytes } from '@/components/format/quantity';
import { Card } from '@/components/ui/card';
import type { ReportView } from '@/server/reports/views';

const ORDER = ['pdf', 'csv', 'json'];

export function DownloadsCard({ path, files }: { path: string; files: ReportView['files'] }): ReactNode {
  return (
    <Card
      flush
      title="Downloads"
      description="Frozen when the report was issued. Later data can only make a new revision."
    >
      <ul>
        {files
          .toSorted((one, other) => ORDER.indexOf(one.format) - ORDER.indexOf(other.format))
          .map(({ format, sha256, bytes }) => (
            <li key={format} className="flex flex-wrap items-center gap-x-4 border-b px-4 py-2">
              <a
                href={`${path}/${format}`}
                download
                className="link flex w-16 items-center gap-1.5 py-0.5 font-medium"
              >
                <Download className="size-3.5" />
                {format.toUpperCase()}
              </a>
              <span className="w-16 text-xs text-muted tabular-nums">{formatBytes(bytes)}</span>
              <span className="min-w-0 text-xs text-muted">
                SHA-256 <code className="break-all text-ink select-all">{sha256}</code>
              </span>
            </li>
          ))}
      </ul>
      <p className="px-4 py-2 text-xs text-muted">
        To check that a file is unaltered, run <code className="text-ink">sha256sum FILE</code> on Linux,{' '}
        <code className="text-ink">shasum -a 256 FILE</code> on macOS or{' '}
        <code className="text-ink">Get-FileHash FILE</code> in PowerShell, and compare the result with the one
        above.
      </p>
    </Card>
  );
}
