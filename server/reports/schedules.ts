import { z } from 'zod';
import type { Edit } from '../fleet/tiers';
import type { Instant, Span } from '../model/vocabulary';
import type { OrgDb, Sql } from '../platform/database';
import { AppError } from '../platform/errors';
import { timestamp } from '../platform/timestamp';
import { queueReport } from './issue';
import { periodLabel, timeZoneOf, unitAround, type CalendarUnit } from './period';
import { requireScope, scopeLabel, scopeSchema, type Scope } from './scope';
import type { ScheduleView } from './views';

/** Agents that were cut off get this long to send what they hold. */
const WAIT_MS = 3600_000;
const MOST_SCHEDULES = 100;

export const scheduleSchema = z.object({
  every: z.enum(['month', 'quarter']),
  scope: scopeSchema,
  channelIds: z.array(z.guid()).max(100).default([]).describe('None means every channel but PagerDuty.'),
});

interface Schedule {
  id: string;
  every: CalendarUnit;
  scope: Scope;
  channelIds: string[];
  author: string;
  nextWithin: Instant;
}

const SCHEDULES = `SELECT id, every, scope, channel_ids::text[] AS "channelIds", author, next_within AS "nextWithin"
  FROM report_schedule WHERE organisation_id = $1 ORDER BY id`;

const middleOf = ({ from, until }: Span): Instant => Math.floor((from + until) / 2);

async function audience(sql: Sql, ids: string[]): Promise<string[]> {
  const channels = await sql<{ id: string }>(
    `SELECT id FROM channel WHERE organisation_id = $1 AND kind <> 'pagerduty'
       AND (cardinality($2::uuid[]) = 0 OR id = ANY($2))`,
    [ids],
  );
  return channels.map(({ id }) => id);
}

export async function listSchedules(db: OrgDb): Promise<ScheduleView[]> {
  const zone = await timeZoneOf(db);
  return (await db.sql<Schedule>(SCHEDULES)).map(({ id, every, scope, channelIds, nextWithin }) => {
    const next = unitAround(nextWithin, every, zone);
    const labels = { scopeLabel: scopeLabel(scope), nextLabel: periodLabel(next, zone) };
    return { id, every, channelIds, nextAt: next.until + WAIT_MS, ...labels };
  });
}

export async function createSchedule(
  db: OrgDb,
  { every, scope, channelIds }: z.output<typeof scheduleSchema>,
  { author, now }: Edit,
): Promise<{ id: string }> {
  await requireScope(db, scope);
  if ((await audience(db.sql, channelIds)).length < new Set(channelIds).size)
    throw new AppError('not-found', 'There is no such channel, or it is PagerDuty.', 'channelIds');
  if ((await db.prisma.reportSchedule.count()) >= MOST_SCHEDULES)
    throw new AppError('conflict', `An organisation has at most ${MOST_SCHEDULES} schedules.`);
  const nextWithin = new Date(middleOf(unitAround(now, every, await timeZoneOf(db))));
  return db.prisma.reportSchedule.create({
    data: { organisationId: db.organisationId, every, scope, channelIds, author, nextWithin },
    select: { id: true },
  });
}

export async function removeSchedule(db: OrgDb, id: string): Promise<void> {
  const { count } = await db.prisma.reportSchedule.deleteMany({ where: { id } });
  if (count === 0) throw new AppError('not-found', 'There is no such schedule.', 'id');
}

/** Issues each period that has ended, once, including any that ended while the server was down. */
export async function issueScheduled(db: OrgDb, now: Instant): Promise<void> {
  const timeZone = await timeZoneOf(db);
  await db.transaction(async (sql) => {
    for (const { id, every, scope, channelIds, author, nextWithin } of await sql<Schedule>(
      `${SCHEDULES} FOR UPDATE SKIP LOCKED`,
    )) {
      let period = unitAround(nextWithin, every, timeZone);
      while (period.until + WAIT_MS <= now) {
        const order = { period, scope, timeZone, announceTo: await audience(sql, channelIds) };
        await queueReport(sql, order, { author: `Schedule set by ${author}`, now });
        period = unitAround(period.until, every, timeZone);
        await sql('UPDATE report_schedule SET next_within = $3 WHERE organisation_id = $1 AND id = $2', [
          id,
          timestamp(middleOf(period)),
        ]);
      }
    }
  });
}
