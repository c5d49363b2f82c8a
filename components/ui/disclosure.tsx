'use client';

import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';

/** Renders its content only while open, as that may be thousands of rows. */
export function Disclosure({
  summary,
  reveal = false,
  className,
  children,
}: {
  summary: string;
  /** Opens it on turning true. It never closes by itself. */
  reveal?: boolean;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(reveal);
  const [revealed, setRevealed] = useState(reveal);
  if (reveal !== revealed) {
    setRevealed(reveal);
    if (reveal) setOpen(true);
  }
  return (
    <details open={open} className={className} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex w-fit list-none items-center gap-1 rounded py-1 text-xs text-muted hover:text-ink">
        <ChevronRight className={open ? 'size-3 rotate-90' : 'size-3'} />
        {summary}
      </summary>
      {open && children}
    </details>
  );
}
