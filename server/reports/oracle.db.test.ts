import Papa from 'papaparse';
import { beforeAll, describe, expect, it } from 'vitest';
import { assessOrganisation } from '../fleet/assessment';
import { tallyOrganisation } from '../fleet/tallies';
import { formatDuration } from '../model/duration';
import type { OrgDb } from '../platform/database';
import { documentSchema, type ReportDocument } from './document';
import { storedFile } from './files';
import { issueReport, previewReport, reportRequestSchema } from './issue';
import { END, HOUR, LATE, utc } from './ledger.test-support';
import { oracle } from './oracle.test-support';
import { pdfText } from './pdf/read.test-support';
import { makeNextReport } from './report-job';
import { iso, seedMonth } from './seeded-month.test-support';
import { formatKept, formatLoss, formatMoment, formatShare, OUTCOME_WORDS } from './wording';

const edit = { author: 'manager', now: END * 1000 };
const MARCH = { month: '2026-03' };
const WEEK_MS = 7 * 24 * HOUR * 1000;

const march = oracle(utc('02-28T23:00'), utc('03-31T22:00'), utc('01-31T23:00'));

const preview = (db: OrgDb, period: object, scope?: object, now = edit.now) =>
  previewReport(db, reportRequestSchema.parse({ period, scope }), { ...edit, now });

function expectFigures(document: ReportDocument, expected: typeof march): void {
  const name = (path: string) => path.split('/').at(-1)!;
  expect({
    ...documentSchema.parse(document),
    workloads: document.workloads.toSorted((a, b) => a.name.localeCompare(b.name)),
    breaches: document.breaches.toSorted((a, b) => name(a.workload).localeCompare(name(b.workload))),
    targetChanges: document.targetChanges.map((each) => ({ ...each, workloads: each.workloads.toSorted() })),
  }).toMatchObject(expected);
}

/** It begins in a breach that a silence carries on, and ends while the replica catches up. */
const [from, until] = [utc('03-10T20:44:09'), utc('03-16T08:25:31')];
const offTheHour = oracle(from, until, 2 * from - until);

async function expectBothPeriods(db: OrgDb): Promise<void> {
  expectFigures(await preview(db, MARCH), march);
  expectFigures(await preview(db, { from: iso(from), to: iso(until) }), offTheHour);
}

it('has a ledger with every outcome and every kind of time in it', () => {
  expect(new Set(march.workloads.map(({ outcome }) => outcome)).size).toBe(4);
  for (const key of [
    'unknownSeconds',
    'noTargetSeconds',
    'beforeMonitoringSeconds',
    'absentSeconds',
  ] as const)
    expect(
      march.workloads.some((row) => row[key] > 0),
      key,
    ).toBe(true);
  for (const key of ['beganEarlier', 'ongoing', 'totalLoss'] as const)
    expect(
      march.breaches.some((breach) => breach[key]),
      key,
    ).toBe(true);
  expect(march.targetChanges.map(({ loosened }) => loosened)).toEqual([true, false, true]);
});

describe('March in Berlin, worked out afterwards', () => {
  let db: OrgDb;
  beforeAll(async () => {
    db = await seedMonth();
    await assessOrganisation(db, edit.now, WEEK_MS);
  });

  it('equals the oracle with no stored tallies', async () => {
    expect(await db.prisma.dayTally.count()).toBe(0);
    await expectBothPeriods(db);
  });

  it('equals the oracle with every tally stored', async () => {
    await tallyOrganisation(db, edit.now);
    expect(await db.prisma.dayTally.count()).toBeGreaterThan(6 * 31);
    await expectBothPeriods(db);
  });

  it.each([
    [{ kind: 'cluster', name: 'edge' }, ['kiosk']],
    [{ kind: 'namespace', name: 'shop', cluster: 'edge' }, ['kiosk']],
    [{ kind: 'tier', name: 'Books' }, ['cache', 'orders', 'stock']],
    [{ kind: 'application', name: 'shop' }, ['carts', 'orders', 'stock']],
  ])('gives %o the whole month of each workload that was ever in it', async (scope, names) => {
    const { workloads } = await preview(db, MARCH, scope);
    expect(workloads.toSorted((a, b) => a.name.localeCompare(b.name))).toMatchObject(
      march.workloads.filter(({ name }) => names.includes(name)),
    );
  });

  it('says how little of February it is compared with', async () => {
    // From 00:17:20 UTC on the 26th to midnight in Berlin on the 28th, rounded up.
    expect((await preview(db, MARCH)).summary.change).toContain('Only the last 2 d 23 h of that period');
  });

  it('refuses a scope that never existed', async () => {
    await expect(preview(db, MARCH, { kind: 'tier', name: 'Boks' })).rejects.toThrow('no tier named Boks');
  });

  it('claims nothing for a scope that was empty', async () => {
    const { summary, controls, risks } = await preview(
      db,
      { month: '2026-02' },
      { kind: 'cluster', name: 'edge' },
    );
    expect(summary).toMatchObject({ verdict: 'no-target', attainment: null });
    expect(new Set(controls.map(({ evidence }) => evidence))).toEqual(new Set(['not-evidenced']));
    expect(risks).toMatchObject({ items: [], cost: 'No workload was judged, so nothing is costed.' });
  });

  it('says in the headline that a month was kept only in part', async () => {
    const { summary } = await preview(db, MARCH, { kind: 'cluster', name: 'edge' });
    expect(summary.headline).toContain('kept for the part of the period that was judged');
  });

  it('issues the same figures as JSON, CSV and PDF', async () => {
    const { id } = await issueReport(db, reportRequestSchema.parse({ period: MARCH }), edit);
    await makeNextReport(db, () => edit.now);
    const file = async (format: 'json' | 'csv' | 'pdf') => (await storedFile(db, id, format))!.content;
    expectFigures(JSON.parse((await file('json')).toString()), march);

    const csv = (await file('csv')).toString();
    const rows = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true }).data;
    expect(rows).toHaveLength(march.workloads.length);
    for (const { scenarios, ...row } of march.workloads) {
      const cells = [
        ...Object.entries(row),
        ...scenarios.flatMap(({ scenario, ...own }) =>
          Object.entries(own).map(([key, value]) => [`${scenario}.${key}`, value]),
        ),
      ];
      expect(rows.find(({ name }) => name === row.name)).toMatchObject(
        Object.fromEntries(cells.map(([key, value]) => [key, String(value ?? '')])),
      );
    }

    // Cells wrap, so white space is left out of the comparison.
    const pages = (await pdfText(await file('pdf'))).map((page) => page.replaceAll(' ', ''));
    const printed = (text: string, ...parts: string[]) =>
      expect(text).toContain(parts.join('').replaceAll(' ', ''));
    const [first, all] = [pages[0], pages.join('')];
    const duration = (seconds: number) => (seconds ? formatDuration(seconds) : '–');
    const { kept, missed, unproven, attainment, breachCount } = march.summary;
    printed(first, `${kept} of ${kept + missed + unproven} workloads kept`);
    printed(first, formatShare(attainment), 'of the time');
    printed(first, `${breachCount} breaches`);
    for (const row of march.workloads.filter(({ objective }) => objective !== null)) {
      printed(
        all,
        ...[
          OUTCOME_WORDS[row.outcome],
          row.tier ?? '',
          formatShare(row.attainment),
          'Objective',
          formatShare(row.objective),
        ],
        row.metSeconds ? formatKept(row.metSeconds) : '–',
        ...[row.breachedSeconds, row.unknownSeconds, row.beforeMonitoringSeconds].map(duration),
      );
    }
    const moment = (time: string) => formatMoment(time, 'Europe/Berlin', 'second');
    for (const breach of march.breaches) {
      printed(
        all,
        ...[moment(breach.from), breach.beganEarlier ? 'Began earlier' : ''],
        ...[moment(breach.to), breach.ongoing ? 'Still in breach' : ''],
        ...[duration(breach.seconds), formatLoss(breach.peakSeconds, breach.totalLoss)],
      );
    }
  });
});

it('equals the oracle when tallied as reports arrive, though a late one undoes some of it', async () => {
  const unknownOfStock = async (db: OrgDb, now: number) => {
    const { workloads } = await preview(
      db,
      { firstDay: '2026-03-24', lastDay: '2026-03-25' },
      undefined,
      now * 1000,
    );
    return workloads.find(({ name }) => name === 'stock')!.unknownSeconds;
  };
  const around: number[] = [];
  const db = await seedMonth(async (db, now, next) => {
    if (now === LATE.arrives) around.push(await unknownOfStock(db, now));
    // Hour by hour through both silences, and otherwise daily, to keep the test short.
    const hourly = [utc('03-10T18:00'), LATE.observed + 6 * HOUR].some(
      (time) => Math.abs(now - time) < 19 * HOUR,
    );
    const step = hourly ? HOUR : 24 * HOUR;
    for (let time = Math.ceil(now / step) * step + 360; time < next && now > 1; time += step) {
      await assessOrganisation(db, time * 1000, WEEK_MS);
      await tallyOrganisation(db, time * 1000);
    }
    if (next === LATE.arrives) around.push(await unknownOfStock(db, next));
  });
  expect(around[0]).toBeGreaterThanOrEqual(6 * HOUR);
  expect(around[1]).toBe(0);
  await assessOrganisation(db, edit.now, WEEK_MS);
  await expectBothPeriods(db);
});
