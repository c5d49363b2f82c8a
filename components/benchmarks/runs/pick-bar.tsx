import type { ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { compareLink } from '../compare/compare-link';
import { usePicks } from './use-picks';

export function PickBar(): ReactNode {
  const { baseline, variant, clear } = usePicks();
  if (baseline.length + variant.length === 0) return null;
  return (
    <div className="sticky bottom-4 z-20 mx-auto flex w-fit items-center gap-2 rounded-lg border border-edge bg-surface py-1.5 pr-1.5 pl-4 shadow-xl">
      <span role="status" className="font-medium tabular-nums">
        {baseline.length} baseline, {variant.length} variant
      </span>
      <Button variant="ghost" onClick={clear}>
        Clear
      </Button>
      {baseline.length > 0 && variant.length > 0 ? (
        <ButtonLink variant="primary" href={compareLink(baseline, [variant])}>
          Compare
        </ButtonLink>
      ) : (
        <Button variant="primary" disabled>
          Compare
        </Button>
      )}
    </div>
  );
}
