import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** Scrolls by itself, by keyboard too, so that a wide table never widens the page. */
export function Table({
  label,
  className,
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className={clsx('relative overflow-auto -outline-offset-2', className)}
    >
      <table aria-label={label} className="w-full text-left [&_tbody_tr]:border-t">
        {children}
      </table>
    </div>
  );
}

export function Th({ className, ...rest }: ComponentProps<'th'>): ReactNode {
  return (
    <th
      scope="col"
      className={clsx(
        'px-3 py-2 text-xs font-medium whitespace-nowrap text-muted first:pl-4 last:pr-4',
        className,
      )}
      {...rest}
    />
  );
}

export function Td({ className, ...rest }: ComponentProps<'td'>): ReactNode {
  return <td className={clsx('px-3 py-2 first:pl-4 last:pr-4', className)} {...rest} />;
}

export function HeadRow({ columns }: { columns: readonly string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {columns.map((column) => (
          <Th key={column}>{column}</Th>
        ))}
      </tr>
    </thead>
  );
}
