import type { ComponentProps, ReactNode } from 'react';
import { Failure } from '@/components/api/loaded';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';

interface FormDialogProps extends ComponentProps<typeof Dialog> {
  action: string;
  mutation: { isPending: boolean; error: { message: string } | null };
  onSubmit: ComponentProps<'form'>['onSubmit'];
}

export function FormDialog({ action, mutation, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <form className="space-y-3" onSubmit={onSubmit}>
        {children}
        <Failure error={mutation.error} />
        <DialogActions>
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={mutation.isPending}>
            {action}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

/** A field's rule that spaces alone don't satisfy. */
export function required(message: string): { validate: (text: string) => true | string } {
  return { validate: (text) => text.trim() !== '' || message };
}
