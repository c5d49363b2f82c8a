import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Failure, Loaded } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { counted } from '@/components/format/quantity';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { TargetPreview } from './target-preview';

interface SetTierDialogProps {
  ids: string[];
  /** The choice to start from. Null is "none by hand". */
  current?: string | null;
  /** Selected at first, where that is not `current`. */
  proposed?: string | null;
  onSaved?: () => void;
  onClose: () => void;
}

const NO_TIER = {
  id: null,
  definition: { name: 'None by hand', description: 'Leave it to annotations and rules.' },
};

export function SetTierDialog({
  ids,
  current,
  proposed = current,
  onSaved,
  onClose,
}: SetTierDialogProps): ReactNode {
  const trpc = useTRPC();
  const query = useQuery(trpc.tiers.list.queryOptions());
  const [tierId, setTierId] = useState(proposed);
  const save = useMutation(
    trpc.workloads.setTier.mutationOptions({
      onSuccess: () => {
        onSaved?.();
        onClose();
      },
    }),
  );
  return (
    <Dialog
      title={`Set the tier of ${counted(ids.length, 'workload')}`}
      description="A tier set by hand wins over annotations and rules, and replaces any figures set by hand. The past keeps the target it had."
      onClose={onClose}
    >
      <div className="space-y-3">
        <Loaded query={query} what="tiers" height="h-48">
          {({ tiers }) => (
            <div role="radiogroup" aria-label="Tier" className="divide-y overflow-hidden rounded-lg border">
              {[...tiers, NO_TIER].map(({ id, definition }) => (
                <label
                  key={id}
                  className="flex cursor-pointer gap-2.5 px-3 py-2 hover:bg-subtle has-checked:bg-subtle"
                >
                  <input
                    type="radio"
                    name="tier"
                    className="mt-0.75 size-3.5 shrink-0 accent-accent"
                    checked={tierId === id}
                    onChange={() => setTierId(id)}
                  />
                  <span className="min-w-0">
                    <span className="block font-medium">{definition.name}</span>
                    <span className="block text-xs text-muted">{definition.description}</span>
                  </span>
                </label>
              ))}
            </div>
          )}
        </Loaded>
        {tierId !== undefined && tierId !== current && <TargetPreview change={{ assign: { ids, tierId } }} />}
        <Failure error={save.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            busy={save.isPending}
            disabled={tierId === current}
            onClick={() => tierId !== undefined && save.mutate({ ids, tierId })}
          >
            Set tier
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}
