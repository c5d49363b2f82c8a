import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';

export function BackLink(): ReactNode {
  return (
    <Link
      href="/benchmarks"
      className="mb-1 flex w-fit items-center gap-0.5 text-xs text-muted hover:text-ink"
    >
      <ChevronLeft className="size-3" />
      All benchmarks
    </Link>
  );
}
