import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useController, useFormContext } from 'react-hook-form';
import { useTRPC } from '@/components/api/trpc';
import { Field, Input, Select } from '@/components/ui/field';
import type { RunForm } from './context-form';
import { CONTEXT, CONTEXT_KEYS } from './wording';

const MOST_WORKLOADS = 1000;

export function LabelField(): ReactNode {
  const { register, formState } = useFormContext<RunForm>();
  return (
    <Field
      label="Label"
      hint="Runs with one label are repeats of one set-up."
      error={formState.errors.label?.message}
    >
      <Input autoComplete="off" {...register('label')} />
    </Field>
  );
}

export function WorkloadField(): ReactNode {
  const { field } = useController<RunForm, 'workloadId'>({ name: 'workloadId' });
  const { data } = useQuery(
    useTRPC().workloads.list.queryOptions(
      { sort: 'name', limit: MOST_WORKLOADS },
      { refetchInterval: false },
    ),
  );
  const workloads = data?.items ?? [];
  return (
    <Field label="Workload">
      <Select {...field}>
        <option value="">None</option>
        {field.value && !workloads.some(({ id }) => id === field.value) && (
          <option value={field.value}>The current one</option>
        )}
        {workloads.map(({ id, name, cluster, namespace }) => (
          <option key={id} value={id}>
            {name} ({cluster} / {namespace})
          </option>
        ))}
      </Select>
    </Field>
  );
}

export function ContextFields(): ReactNode {
  const { register, formState } = useFormContext<RunForm>();
  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
      {CONTEXT_KEYS.map((key) => (
        <Field
          key={key}
          label={CONTEXT[key].label}
          hint={CONTEXT[key].hint}
          error={formState.errors.context?.[key]?.message}
        >
          <Input autoComplete="off" {...register(`context.${key}`)} />
        </Field>
      ))}
    </div>
  );
}
