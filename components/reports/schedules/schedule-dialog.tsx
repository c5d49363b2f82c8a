import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { CheckboxField, Field, Select } from '@/components/ui/field';
import type { ReportChoices } from '@/server/reports/views';
import { FormDialog } from '../form-dialog';
import type { Unit } from '../new/periods';
import { ScopeFields, toScope, type PickedScope } from '../scope-fields';

interface ScheduleDialogProps {
  choices: ReportChoices;
  channels: { id: string; name: string; kind: string }[];
  onClose: () => void;
}

export function ScheduleDialog({ choices, channels, onClose }: ScheduleDialogProps): ReactNode {
  const [every, setEvery] = useState<Unit>('month');
  const [picked, setPicked] = useState<PickedScope>({ scope: 'organisation', name: '', cluster: '' });
  const [channelIds, setChannelIds] = useState<string[]>([]);
  const create = useMutation(useTRPC().reportSchedules.create.mutationOptions({ onSuccess: onClose }));
  const scope = toScope(picked);
  return (
    <FormDialog
      title="New schedule"
      description="A report is issued and announced once each period has ended."
      action="Save schedule"
      mutation={create}
      onSubmit={(event) => {
        event.preventDefault();
        if (scope) create.mutate({ every, scope, channelIds });
      }}
      onClose={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Every">
          <Select value={every} onChange={(event) => setEvery(event.target.value as Unit)}>
            <option value="month">Month</option>
            <option value="quarter">Quarter</option>
          </Select>
        </Field>
        <ScopeFields choices={choices} picked={picked} onChange={setPicked} />
      </div>
      <fieldset className="min-w-0 space-y-1 wrap-anywhere">
        <legend className="text-xs font-medium">Announce it in</legend>
        {channels.map(({ id, name }) => (
          <CheckboxField
            key={id}
            label={name}
            checked={channelIds.includes(id)}
            onChange={({ target }) =>
              setChannelIds(target.checked ? [...channelIds, id] : channelIds.filter((other) => other !== id))
            }
          />
        ))}
        <p className="text-xs text-muted">
          {channels.length > 0
            ? 'Tick none for every channel but PagerDuty.'
            : 'There is no channel to announce it in yet. Add one under Alerts, and it will be used.'}
        </p>
      </fieldset>
    </FormDialog>
  );
}
