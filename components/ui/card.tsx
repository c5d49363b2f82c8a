import clsx from 'clsx';
import { useId, type ReactNode, type Ref } from 'react';

interface CardProps {
  ref?: Ref<HTMLElement>;
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** For tables and lists, which run to the edge. */
  flush?: boolean;
  className?: string;
  children: ReactNode;
}

export function Card({ ref, title, description, actions, flush, className, children }: CardProps): ReactNode {
  const titleId = useId();
  return (
    <section
      ref={ref}
      aria-labelledby={titleId}
      className={clsx('min-w-0 overflow-hidden rounded-lg border bg-surface', className)}
    >
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 py-3">
        <div className="min-w-0 flex-1 basis-48">
          <h2 id={titleId} className="font-semibold">
            {title}
          </h2>
          {description && <p className="text-xs text-muted">{description}</p>}
        </div>
        {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
      </div>
      <div className={flush ? 'border-t' : 'px-4 pb-4'}>{children}</div>
    </section>
  );
}
