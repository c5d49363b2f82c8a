import { FileText, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBytes } from '@/components/format/quantity';
import { IconButton } from '@/components/ui/button';
import { MAX_OUTPUT_BYTES } from './read-output';

export function FileList({
  files,
  onChange,
}: {
  files: File[];
  onChange: (files: File[]) => void;
}): ReactNode {
  return (
    <div className="rounded-md border border-dashed border-edge">
      <label className="relative block cursor-pointer rounded-md px-3 py-3 text-center text-muted outline-accent hover:bg-subtle has-focus-visible:outline-2">
        Or drop files here, or <span className="link">choose files</span>. Up to{' '}
        {formatBytes(MAX_OUTPUT_BYTES)} each.
        <input
          type="file"
          multiple
          className="sr-only"
          onChange={({ target }) => {
            onChange([...files, ...(target.files ?? [])]);
            target.value = '';
          }}
        />
      </label>
      {files.map((file, index) => (
        <div key={index} className="flex items-center gap-2 border-t pl-3">
          <FileText className="size-3.5 shrink-0 text-muted" />
          <span className="truncate">{file.name}</span>
          <span className="mr-auto shrink-0 text-xs text-muted">{formatBytes(file.size)}</span>
          <IconButton label={`Remove ${file.name}`} onClick={() => onChange(files.toSpliced(index, 1))}>
            <X />
          </IconButton>
        </div>
      ))}
    </div>
  );
}
