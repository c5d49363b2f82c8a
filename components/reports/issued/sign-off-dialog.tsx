import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { useTRPC } from '@/components/api/trpc';
import { useSession } from '@/components/shell/session';
import { Field, Textarea } from '@/components/ui/field';
import { FormDialog, required } from '../form-dialog';

export function SignOffDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { email } = useSession();
  const { register, handleSubmit, formState } = useForm({ defaultValues: { comment: '' } });
  const signOff = useMutation(useTRPC().reports.signOff.mutationOptions({ onSuccess: onClose }));
  return (
    <FormDialog
      title="Sign off this report"
      description={`You sign as ${email}. It can’t be taken back, and anyone with a link will see it.`}
      action="Sign off"
      mutation={signOff}
      onSubmit={handleSubmit(({ comment }) => signOff.mutate({ id, comment }))}
      onClose={onClose}
    >
      <Field label="Comment" error={formState.errors.comment?.message}>
        <Textarea {...register('comment', required('Say what you reviewed, or what you found.'))} />
      </Field>
    </FormDialog>
  );
}
