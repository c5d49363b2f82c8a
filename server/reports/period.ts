import { DateTime, IANAZone } from 'luxon';
import { z } from 'zod';
import type { Instant, Span } from '../model/vocabulary';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { timeSchema } from '../platform/validation';
import { formatMoment } from './wording';

const LONGEST_DAYS = 400;
/** A caller's "now" may be this far ahead of ours. */
const CLOCK_SLACK_MS = 60_000;

export type CalendarUnit = 'month' | 'quarter';

const day = z.iso.date('must be a date such as 2026-11-30');

export const periodSchema = z.object({
  from: timeSchema.optional(),
  to: timeSchema.optional(),
  month: z
    .string()
    .regex(/^\d{4}-(0[1-9]|1[0-2])$/, 'must be a month such as 2026-11')
    .optional(),
  quarter: z
    .string()
    .regex(/^\d{4}-Q[1-4]$/, 'must be a quarter such as 2026-Q4')
    .optional(),
  firstDay: day.optional(),
  lastDay: day.optional().describe('Included. Today ends now.'),
});
export type PeriodRequest = z.output<typeof periodSchema>;

export const timeZoneSchema = z
  .string()
  .max(64)
  .refine((name) => IANAZone.isValidZone(name), 'must be a time zone such as Europe/Berlin');

export async function timeZoneOf(db: OrgDb): Promise<string> {
  return (await db.prisma.organisation.findFirstOrThrow()).timeZone;
}

export async function setTimeZone(db: OrgDb, timeZone: string): Promise<void> {
  await db.prisma.organisation.updateMany({ data: { timeZone } });
}

const local = (at: Instant, zone: string): DateTime => DateTime.fromMillis(at, { zone, locale: 'en-GB' });

/** Each end is found for itself, as a clock change can remove a midnight or repeat it. */
export function unitAround(at: Instant, unit: CalendarUnit | 'day', zone: string): Span {
  const start = local(at, zone).startOf(unit);
  const next = start.plus({ [unit]: 1, hours: 12 }).startOf(unit);
  const earliest = (time: DateTime): Instant =>
    Math.min(...time.getPossibleOffsets().map((each) => each.toMillis()));
  return { from: earliest(start), until: earliest(next) };
}

function requestedSpan(request: PeriodRequest, zone: string, now: Instant): Span & { field: string } {
  const { from, to, month, quarter, firstDay, lastDay } = request;
  const noonOf = (date: string): Instant => DateTime.fromISO(`${date}T12:00`, { zone }).toMillis();
  const forms = [from ?? to, month, quarter, firstDay ?? lastDay].filter((form) => form !== undefined);
  if (forms.length !== 1) {
    const message = 'Give the period in one way: from and to, a month, a quarter, or firstDay and lastDay.';
    throw new AppError('invalid', message, 'from');
  }
  if (month) return { ...unitAround(noonOf(`${month}-15`), 'month', zone), field: 'month' };
  if (quarter) {
    const inside = `${quarter.slice(0, 4)}-${String(Number(quarter.at(-1)) * 3).padStart(2, '0')}-15`;
    return { ...unitAround(noonOf(inside), 'quarter', zone), field: 'quarter' };
  }
  if (from && to) return { from: Date.parse(from), until: Date.parse(to), field: 'to' };
  if (firstDay && lastDay) {
    const last = unitAround(noonOf(lastDay), 'day', zone);
    const until = last.from <= now ? Math.min(last.until, now) : last.until;
    return { from: unitAround(noonOf(firstDay), 'day', zone).from, until, field: 'lastDay' };
  }
  const missing = from ? 'to' : to ? 'from' : firstDay ? 'lastDay' : 'firstDay';
  throw new AppError('invalid', `The period needs ${missing} too.`, missing);
}

export function resolvePeriod(request: PeriodRequest, zone: string, now: Instant): Span {
  const { from, until, field } = requestedSpan(request, zone, now);
  const refuse = (message: string): never => {
    throw new AppError('invalid', message, field);
  };
  if (from >= now) refuse('The period is in the future. A report covers only what has happened.');
  if (until <= from) refuse('The period runs backwards: it must end after it begins.');
  if (until > now + CLOCK_SLACK_MS)
    refuse(
      `The period ends in the future, on ${formatMoment(until, zone, 'second')}. End it today or earlier.`,
    );
  if (from < 0) refuse('The period must not begin before 1970.');
  if (until - from > LONGEST_DAYS * 86_400_000) refuse(`A period is at most ${LONGEST_DAYS} days long.`);
  return { from, until: Math.min(until, now) };
}

function wholeUnitOf(span: Span, zone: string): CalendarUnit | undefined {
  return (['month', 'quarter'] as const).find((unit) => {
    const { from, until } = unitAround(span.from, unit, zone);
    return from === span.from && until === span.until;
  });
}

/** The month or quarter before a whole one, and otherwise as long a stretch just before. */
export function previousPeriod(span: Span, zone: string): Span {
  const unit = wholeUnitOf(span, zone);
  return unit
    ? unitAround(span.from - 1, unit, zone)
    : { from: 2 * span.from - span.until, until: span.from };
}

export function periodLabel(span: Span, zone: string): string {
  const unit = wholeUnitOf(span, zone);
  if (unit) return local(span.from, zone).toFormat(unit === 'month' ? 'LLLL yyyy' : "'Q'q yyyy");
  const isMidnight = (at: Instant): boolean => unitAround(at, 'day', zone).from === at;
  const words = (at: Instant, shown: Instant): string =>
    local(isMidnight(at) ? shown : at, zone).toFormat(isMidnight(at) ? 'd LLL yyyy' : 'd LLL yyyy, HH:mm');
  return [...new Set([words(span.from, span.from), words(span.until, span.until - 1)])].join(' to ');
}

export function daysOf(span: Span, zone: string): (Span & { date: string })[] {
  const days: (Span & { date: string })[] = [];
  for (let from = span.from; from < span.until; from = days.at(-1)?.until ?? Infinity) {
    const until = Math.min(unitAround(from, 'day', zone).until, span.until);
    days.push({ from, until, date: local(from, zone).toFormat('yyyy-MM-dd') });
  }
  return days;
}
