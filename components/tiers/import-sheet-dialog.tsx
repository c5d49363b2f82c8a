import { useMutation, useQuery } from '@tanstack/react-query';
import { TRPCClientError } from '@trpc/client';
import { useId, useState, type ReactNode } from 'react';
import { Failure } from '@/components/api/loaded';
import { describeError, useTRPC, useTRPCClient } from '@/components/api/trpc';
import { readAsBase64 } from '@/components/benchmarks/import/read-output';
import { counted } from '@/components/format/quantity';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { Skeleton } from '@/components/ui/skeleton';
import type { SHEET_MIB } from '@/server/target-sheets/read-sheet';
import { SheetChanges } from './sheet-changes';

const LIMIT_MIB: typeof SHEET_MIB = 8;

interface ImportSheetDialogProps {
  file: File;
  onImported: (changed: number) => void;
  onClose: () => void;
}

export function ImportSheetDialog({ file, onImported, onClose }: ImportSheetDialogProps): ReactNode {
  const client = useTRPCClient();
  const [attempt, setAttempt] = useState(0);
  const query = useQuery({
    queryKey: ['sheet-preview', useId(), attempt],
    async queryFn() {
      if (file.size > LIMIT_MIB * 1024 ** 2)
        throw new Error(`The file is over the limit of ${LIMIT_MIB} MiB.`);
      const base64 = await readAsBase64(file);
      return { base64, preview: await client.tiers.previewSheet.mutate({ base64 }) };
    },
    // What is applied must be what was read, so a preview never refreshes by itself.
    staleTime: 'static',
    refetchInterval: false,
    retry: false,
    gcTime: 0,
    meta: { live: false },
  });
  const apply = useMutation(
    useTRPC().tiers.importSheet.mutationOptions({
      onSuccess: ({ changed }) => {
        onImported(changed);
        onClose();
      },
    }),
  );
  const { data, error } = query;
  const changes = data?.preview.changes.length ?? 0;
  return (
    <Dialog
      wide
      title="Import targets"
      description="Changes apply from now on, and win over annotations and rules. The past keeps the target it had."
      onClose={onClose}
    >
      <div className="space-y-3">
        {data ? (
          <SheetChanges preview={data.preview} />
        ) : error ? (
          <Refusal error={error} />
        ) : (
          <Skeleton className="h-32" />
        )}
        <Failure error={apply.error} />
        <DialogActions>
          <Button onClick={onClose}>{changes > 0 ? 'Cancel' : 'Done'}</Button>
          {apply.error ? (
            <Button
              variant="primary"
              onClick={() => {
                apply.reset();
                setAttempt(attempt + 1);
              }}
            >
              Preview again
            </Button>
          ) : (
            data &&
            changes > 0 && (
              <Button
                variant="primary"
                busy={apply.isPending}
                onClick={() => apply.mutate({ base64: data.base64, fingerprint: data.preview.fingerprint })}
              >
                Change {counted(changes, 'workload')}
              </Button>
            )
          )}
        </DialogActions>
      </div>
    </Dialog>
  );
}

function Refusal({ error }: { error: Error }): ReactNode {
  const [heading, ...rows] = (error instanceof TRPCClientError ? describeError(error) : error.message).split(
    '\n',
  );
  return (
    <Notice tone="bad">
      <strong className="font-semibold">{heading}</strong>
      {rows.map((row, index) => (
        <p key={index} className="mt-1">
          {row}
        </p>
      ))}
    </Notice>
  );
}
