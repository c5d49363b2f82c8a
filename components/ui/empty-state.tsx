import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center px-4 py-10 text-center">
      <span className="mb-3 rounded-lg border bg-subtle p-2 text-muted">
        <Icon className="size-4" />
      </span>
      <p className="font-medium">{title}</p>
      <p className="max-w-[min(28rem,100%)] text-muted">{children}</p>
      {action && <div className="mt-4">{action}</div>}
    </div>
  );
}
