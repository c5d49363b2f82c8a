import { useMutation } from '@tanstack/react-query';
import { DateTime } from 'luxon';
import { useState, type ReactNode } from 'react';
import { useController, useForm } from 'react-hook-form';
import { useTRPC } from '@/components/api/trpc';
import { useSession } from '@/components/shell/session';
import { SCENARIO_WORDING } from '@/components/status/wording';
import { Field, Input, Select, Textarea } from '@/components/ui/field';
import { SCENARIOS, type Scenario } from '@/server/model/vocabulary';
import { FormDialog, required } from '../form-dialog';
import { WorkloadPicker } from './workload-picker';

export function ExceptionDialog({
  timeZone: zone,
  onClose,
}: {
  timeZone: string;
  onClose: () => void;
}): ReactNode {
  const { email } = useSession();
  const [lastDay] = useState(() => DateTime.local({ zone }).plus({ months: 3 }).toFormat('yyyy-MM-dd'));
  const {
    register,
    control,
    handleSubmit,
    formState: { errors },
  } = useForm({
    defaultValues: { workloadId: '', scenario: '' as Scenario | '', owner: email, reason: '', lastDay },
  });
  const { field } = useController({ control, name: 'workloadId', rules: required('Choose a workload.') });
  const accept = useMutation(useTRPC().exceptions.accept.mutationOptions({ onSuccess: onClose }));
  return (
    <FormDialog
      title="Accept a risk"
      description="Reports list it beside the figures. It changes none of them, and silences no alert."
      action="Record exception"
      mutation={accept}
      onSubmit={handleSubmit(({ scenario, lastDay: day, ...exception }) =>
        accept.mutate({
          ...exception,
          scenario: scenario || undefined,
          expiresAt: DateTime.fromISO(day, { zone }).endOf('day').toMillis(),
        }),
      )}
      onClose={onClose}
    >
      <WorkloadPicker error={errors.workloadId?.message} onPick={field.onChange} />
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Scenario">
          <Select {...register('scenario')}>
            <option value="">Every scenario</option>
            {SCENARIOS.map((scenario) => (
              <option key={scenario} value={scenario}>
                {SCENARIO_WORDING[scenario].title}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Expires" hint={`At the end of this day in ${zone}.`} error={errors.lastDay?.message}>
          <Input type="date" {...register('lastDay', required('Choose the day on which it expires.'))} />
        </Field>
      </div>
      <Field label="Owner" hint="Who answers for this risk." error={errors.owner?.message}>
        <Input autoComplete="off" {...register('owner', required('Name its owner.'))} />
      </Field>
      <Field label="Reason" error={errors.reason?.message}>
        <Textarea {...register('reason', required('Say why the risk is accepted.'))} />
      </Field>
    </FormDialog>
  );
}
