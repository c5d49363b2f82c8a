import type { ReactNode } from 'react';
import { Logo } from '@/components/shell/logo';

/** The frame of every page that stands outside the navigation. */
export function EntryPanel({
  title,
  description,
  children,
}: {
  title: string;
  description: string;
  children: ReactNode;
}): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col items-center justify-center gap-6 px-4 pt-8 pb-[12vh]">
      <Logo />
      <div className="w-full rounded-xl border bg-surface p-6 shadow-xs">
        <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
        <p className="mb-5 text-muted">{description}</p>
        {children}
      </div>
    </main>
  );
}
