import { FlaskConical } from 'lucide-react';
import { startTransition, type ReactNode } from 'react';
import { useSession } from './session';

export function SampleBanner(): ReactNode {
  const { organisation, organisations, switchTo } = useSession();
  if (!organisation.sample) return null;
  const own = organisations.find(({ sample }) => !sample);
  return (
    <aside aria-label="Sample fleet" className="border-b border-accent/20 bg-accent/8">
      <div className="page-width flex items-center gap-2 py-1.5 text-xs">
        <FlaskConical className="size-3.5 shrink-0 text-accent" />
        <p className="mr-auto">
          <strong className="font-semibold">Sample fleet.</strong>{' '}
          <span className="max-sm:hidden">These clusters and their history are simulated.</span>
          <span className="sm:hidden">All simulated.</span>
        </p>
        {own && (
          <button
            type="button"
            className="link shrink-0"
            onClick={() => startTransition(() => switchTo(own.id))}
          >
            Back to your fleet
          </button>
        )}
      </div>
    </aside>
  );
}
