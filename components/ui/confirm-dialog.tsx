import type { ReactNode } from 'react';
import { Button } from './button';
import { Dialog, DialogActions } from './dialog';
import { Notice } from './notice';

interface ConfirmDialogProps {
  title: string;
  description: string;
  confirmLabel: string;
  busy: boolean;
  error: string | undefined;
  onConfirm: () => void;
  onClose: () => void;
}

export function ConfirmDialog({
  confirmLabel,
  busy,
  error,
  onConfirm,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <div className="space-y-3">
        {error && <Notice tone="bad">{error}</Notice>}
        <DialogActions>
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button variant="danger" busy={busy} onClick={onConfirm}>
            {confirmLabel}
          </Button>
        </DialogActions>
      </div>
    </Dialog>
  );
}
