import { zodResolver } from '@hookform/resolvers/zod';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { FormProvider, useForm } from 'react-hook-form';
import { Failure } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import type { RunRow } from '@/server/benchmarks/views';
import { ContextFields, LabelField, WorkloadField } from '../context-fields';
import { runForm, toRunForm } from '../context-form';

export function EditRunDialog({ run, onClose }: { run: RunRow; onClose: () => void }): ReactNode {
  const save = useMutation(useTRPC().benchmarks.update.mutationOptions({ onSuccess: onClose }));
  const form = useForm({
    resolver: zodResolver(runForm),
    defaultValues: toRunForm(run.label, run.workload?.id ?? null, run.context),
  });
  return (
    <Dialog
      wide
      title="Describe this run"
      description="What the output can’t say. Comparisons use it to warn you when runs are not alike."
      onClose={onClose}
    >
      <FormProvider {...form}>
        <form
          className="space-y-3"
          onSubmit={form.handleSubmit(({ label = null, workloadId = null, context }) =>
            save.mutate({ id: run.id, label, workloadId, context }),
          )}
        >
          <div className="grid gap-3 sm:grid-cols-2">
            <LabelField />
            <WorkloadField />
          </div>
          <ContextFields />
          <Failure error={save.error} />
          <DialogActions>
            <Button onClick={onClose}>Cancel</Button>
            <Button type="submit" variant="primary" busy={save.isPending}>
              Save
            </Button>
          </DialogActions>
        </form>
      </FormProvider>
    </Dialog>
  );
}
