import clsx from 'clsx';
import type { ReactNode } from 'react';

/** `swatch` holds the classes that draw each key. */
export function Legend({ items }: { items: readonly { label: string; swatch: string }[] }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted">
      {items.map(({ label, swatch }) => (
        <li key={label} className="flex items-center gap-1.5">
          <span className={clsx('shrink-0', swatch)} />
          {label}
        </li>
      ))}
    </ul>
  );
}
