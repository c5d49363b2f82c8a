import type { ReactNode } from 'react';
import { Field, Input, Select } from '@/components/ui/field';
import type { Planner } from '../use-planner';
import { describeInput, type InputField } from './fields';
import { OriginMark } from './origin-mark';

/** Left empty, it shows the value that the planner uses in its place. */
export function InputRow({ field, planner }: { field: InputField; planner: Planner }): ReactNode {
  const { path, label, hint, choices } = field;
  const { texts, faults, answer, change } = planner;
  const text = texts[path] ?? '';
  const origin = answer?.origins[path];
  const standIn = origin === 'given' ? undefined : describeInput(field, answer?.inputs);
  const control = {
    title: answer?.notes[path],
    value: text,
    onChange: ({ target }: { target: { value: string } }) => change({ [path]: target.value || null }),
  };
  return (
    <Field
      label={label}
      hint={hint}
      error={faults[path]}
      mark={<OriginMark origin={text ? 'given' : standIn ? origin : undefined} />}
    >
      {choices ? (
        <Select {...control}>
          <option value="">{(!text && standIn) || 'Automatic'}</option>
          {Object.entries(choices).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </Select>
      ) : (
        <Input autoComplete="off" maxLength={64} placeholder={standIn} {...control} />
      )}
    </Field>
  );
}
