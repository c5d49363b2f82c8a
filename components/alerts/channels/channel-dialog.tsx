import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { CommandBlock } from '@/components/ui/command-block';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { Segmented } from '@/components/ui/segmented';
import type { ChannelKindName } from '@/server/alerts/channels';
import { KIND_NAMES, KINDS } from './channel-fields';
import { ChannelForm } from './channel-form';
import { SendTest } from './send-test';

const OPTIONS = KIND_NAMES.map((value) => ({ value, label: KINDS[value].label }));

interface ChannelDialogProps {
  kind: ChannelKindName;
  takenNames: string[];
  onKindChange: (kind: ChannelKindName) => void;
  onClose: () => void;
}

export function ChannelDialog({ kind, takenNames, onKindChange, onClose }: ChannelDialogProps): ReactNode {
  const [added, setAdded] = useState<{ id: string; secret?: string }>();
  return (
    <Dialog
      wide
      title={added ? 'Channel added' : 'Add a channel'}
      description={
        added
          ? 'Send a test to see that messages get through.'
          : 'Its URL, key or password is stored encrypted, and never shown again.'
      }
      onClose={onClose}
    >
      {added ? (
        <div className="space-y-3">
          {added.secret && (
            <>
              <Notice tone="warn">Copy the signing secret now. It is shown only this once.</Notice>
              <CommandBlock label="Signing secret" command={added.secret} />
            </>
          )}
          <SendTest channelId={added.id} />
          <DialogActions>
            <Button variant="primary" onClick={onClose}>
              Done
            </Button>
          </DialogActions>
        </div>
      ) : (
        <div className="space-y-4">
          <Segmented label="Kind of channel" value={kind} options={OPTIONS} onChange={onKindChange} />
          <ChannelForm key={kind} kind={kind} takenNames={takenNames} onAdded={setAdded} onCancel={onClose} />
        </div>
      )}
    </Dialog>
  );
}
