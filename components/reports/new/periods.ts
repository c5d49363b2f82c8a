import { DateTime } from 'luxon';
import type { Instant } from '@/server/model/vocabulary';
import type { ReportChoices } from '@/server/reports/views';
import type { z } from 'zod';
import type { periodSchema } from '@/server/reports/period';

export const PERIOD_KINDS = ['month', 'quarter', 'days'] as const;
export type Unit = 'month' | 'quarter';

export interface PickedPeriod extends Record<Unit | 'firstDay' | 'lastDay', string> {
  period: (typeof PERIOD_KINDS)[number];
}

type Calendar = Pick<ReportChoices, 'timeZone' | 'monitoredSince'>;

const DAY = 'yyyy-MM-dd';
const FORMATS = {
  month: { value: 'yyyy-MM', label: 'LLLL yyyy' },
  quarter: { value: "yyyy-'Q'q", label: "'Q'q yyyy" },
};

function local(at: Instant, zone: string): DateTime {
  return DateTime.fromMillis(at, { zone, locale: 'en' });
}

/** From the one under way back to the one in which monitoring began. */
export function monitoredPeriods(
  unit: Unit,
  { timeZone, monitoredSince }: Calendar,
  now: Instant,
): { value: string; label: string }[] {
  const first = local(Math.min(monitoredSince ?? now, now), timeZone).toFormat(FORMATS[unit].value);
  const periods = [];
  for (let back = 0; periods.at(-1)?.value !== first; back += 1) {
    const within = local(now, timeZone).minus({ [unit]: back });
    const label = within.toFormat(FORMATS[unit].label);
    periods.push({ value: within.toFormat(FORMATS[unit].value), label: back ? label : `${label}, so far` });
  }
  return periods;
}

/** The last whole month or quarter, unless monitoring began in the one under way. */
export function defaultPeriod(calendar: Calendar, now: Instant): PickedPeriod {
  const latest = (unit: Unit): string =>
    monitoredPeriods(unit, calendar, now).slice(0, 2).at(-1)?.value ?? '';
  const today = local(now, calendar.timeZone);
  return {
    period: 'month',
    month: latest('month'),
    quarter: latest('quarter'),
    firstDay: today.minus({ days: 29 }).toFormat(DAY),
    lastDay: today.toFormat(DAY),
  };
}

/** Null while a day is missing. A month or quarter under way is asked for as its days so far. */
export function toPeriod(
  picked: PickedPeriod,
  timeZone: string,
  now: Instant,
): z.input<typeof periodSchema> | null {
  const { period, month, quarter, firstDay, lastDay } = picked;
  if (period === 'days') return firstDay && lastDay ? { firstDay, lastDay } : null;
  const today = local(now, timeZone);
  if (picked[period] === today.toFormat(FORMATS[period].value))
    return { firstDay: today.startOf(period).toFormat(DAY), lastDay: today.toFormat(DAY) };
  return period === 'month' ? { month } : { quarter };
}
