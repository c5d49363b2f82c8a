'use client';

import { Check, Copy } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { IconButton } from './button';

export function CommandBlock({ label, command }: { label: string; command: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const text = useRef<HTMLPreElement>(null);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(command);
      setCopied(true);
    } catch {
      // Browsers withhold the clipboard on plain HTTP, so leave the text ready for Ctrl+C.
      if (text.current) getSelection()?.selectAllChildren(text.current);
    }
  }

  return (
    <figure aria-label={label} className="flex items-start rounded-md border bg-canvas">
      <pre
        ref={text}
        className="min-w-0 flex-1 px-3 py-2.5 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap"
      >
        {command}
      </pre>
      <IconButton
        label={copied ? 'Copied' : `Copy: ${label}`}
        className="m-1"
        onClick={() => void copy()}
        onBlur={() => setCopied(false)}
      >
        {copied ? <Check /> : <Copy />}
      </IconButton>
    </figure>
  );
}
