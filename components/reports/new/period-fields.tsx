import type { ReactNode } from 'react';
import { Field, Input, Select } from '@/components/ui/field';
import type { Instant } from '@/server/model/vocabulary';
import type { ReportChoices } from '@/server/reports/views';
import { monitoredPeriods, PERIOD_KINDS, type PickedPeriod } from './periods';

const TITLES = {
  month: 'Month',
  quarter: 'Quarter',
  days: 'Days',
  firstDay: 'First day',
  lastDay: 'Last day',
};

interface PeriodFieldsProps {
  choices: ReportChoices;
  now: Instant;
  picked: PickedPeriod;
  className: string;
  onChange: (change: Partial<PickedPeriod>) => void;
}

export function PeriodFields({ choices, now, picked, className, onChange }: PeriodFieldsProps): ReactNode {
  const { period } = picked;
  const offered = period === 'days' ? [] : monitoredPeriods(period, choices, now);
  return (
    <>
      <Field label="Period" className={className}>
        <Select
          value={period}
          onChange={(event) => onChange({ period: event.target.value as typeof period })}
        >
          {PERIOD_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {TITLES[kind]}
            </option>
          ))}
        </Select>
      </Field>
      {period === 'days' ? (
        (['firstDay', 'lastDay'] as const).map((key) => (
          <Field key={key} label={TITLES[key]} className={className}>
            <Input
              type="date"
              value={picked[key]}
              onChange={(event) => onChange({ [key]: event.target.value })}
            />
          </Field>
        ))
      ) : (
        <Field label={TITLES[period]} className={className}>
          <Select value={picked[period]} onChange={(event) => onChange({ [period]: event.target.value })}>
            {!offered.some(({ value }) => value === picked[period]) && <option>{picked[period]}</option>}
            {offered.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
      )}
    </>
  );
}
