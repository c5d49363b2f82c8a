import { z } from 'zod';
import { thinned } from '../fleet/thinning';
import { groupBy } from '../model/collections';
import { formatDuration } from '../model/duration';
import { isRestorePoint, type Claim, type Copy } from '../model/facts';
import type { Assessment } from '../model/results';
import { covers, SCENARIOS, type Instant, type Span } from '../model/vocabulary';
import { backtest, type CopyRun, type Exposure } from '../planner/backtest';
import { duration } from '../planner/typed-values';
import type { OrgDb } from '../platform/database';
import { AppError } from '../platform/errors';
import { timestamp } from '../platform/timestamp';
import { requireMonitored } from './make-plan';
import { declaredSeconds, observedSeconds, seriesKey } from './series';
import type { BacktestView, Sawtooth } from './views';

const WINDOW_SECONDS = 30 * 86_400;
const MOST_POINTS = 1500;

export const backtestSchema = z.object({
  workloadId: z.guid(),
  intervalSeconds: duration({ least: 30, most: WINDOW_SECONDS }),
});

type Past = Span & { claim: Claim };

interface Series {
  datasetId: string;
  copies: Copy[];
  target: BacktestView['target'];
}

async function pastOf(db: OrgDb, workloadId: string, from: Instant): Promise<Past[]> {
  const rows = await db.sql<Span & { value: string }>(
    `SELECT value, valid_from AS "from", valid_until AS until FROM fact
     WHERE organisation_id = $1 AND workload_id = $2 AND valid_until >= $3 AND NOT future_dated`,
    [workloadId, timestamp(from)],
  );
  return rows.map(({ value, ...span }) => ({ ...span, claim: JSON.parse(value) as Claim }));
}

/** The series that answers for the tightest target, or else the one that ran last. */
function seriesToReplay(past: Past[], { scenarios, target }: Assessment): Series | undefined {
  const points = past.flatMap(({ claim }) =>
    claim.type === 'copy' && isRestorePoint(claim.copy) && !claim.copy.partial && runOf(claim.copy)
      ? claim
      : [],
  );
  const all = [...groupBy(points, ({ datasetId, copy }) => `${datasetId}\0${seriesKey(copy)}`).values()].map(
    (own): Series => {
      const [datasetId = '', copies] = [own[0]?.datasetId, own.map(({ copy }) => copy)];
      const answered = SCENARIOS.flatMap((scenario) => {
        const [result, rpoSeconds] = [scenarios[scenario], target.scenarios[scenario]?.rpoSeconds];
        const wins =
          result.datasetId === datasetId &&
          copies.some(({ id }) => id === (result.copyId ?? result.lastKnown?.copyId));
        return wins && rpoSeconds !== undefined ? { scenario, rpoSeconds } : [];
      });
      return { datasetId, copies, target: answered.sort((a, b) => a.rpoSeconds - b.rpoSeconds)[0] ?? null };
    },
  );
  const tightness = ({ target }: Series): number => target?.rpoSeconds ?? Infinity;
  const lastCut = ({ copies }: Series): Instant =>
    copies.reduce((last, { dataTime = 0 }) => Math.max(last, dataTime), 0);
  return all.sort((a, b) => tightness(a) - tightness(b) || lastCut(b) - lastCut(a))[0];
}

function runOf({ dataTime, usableFrom }: Copy): CopyRun | undefined {
  return dataTime === undefined || usableFrom === undefined
    ? undefined
    : { cut: dataTime, usableFrom: Math.max(dataTime, usableFrom) };
}

const drawn = (exposure: Exposure): Sawtooth => ({
  ...exposure,
  points: thinned(exposure.points, MOST_POINTS),
});

function inWords({ peakSeconds, overTargetSeconds: over }: Exposure): string {
  const time =
    over === null ? '' : over > 0 ? `, with ${formatDuration(over)} over target` : ', never over target';
  return `${formatDuration(peakSeconds)}${time}`;
}

export async function backtestFor(
  db: OrgDb,
  { workloadId, intervalSeconds }: z.output<typeof backtestSchema>,
  now: Instant,
): Promise<BacktestView> {
  const { assessment } = await requireMonitored(db, workloadId, now);
  const window = { from: now - WINDOW_SECONDS * 1000, until: now };
  const past = await pastOf(db, workloadId, window.from);
  const { datasetId = '', copies = [], target = null } = seriesToReplay(past, assessment) ?? {};
  const [sample] = copies;
  const finished = [...new Map(copies.map((copy) => [copy.dataTime, runOf(copy) ?? []])).values()]
    .flat()
    .sort((a, b) => a.cut - b.cut);
  const declarations = past.flatMap(({ claim, ...span }) => {
    const seconds =
      sample &&
      claim.type === 'dataset' &&
      claim.dataset.id === datasetId &&
      declaredSeconds(claim.dataset.schedules, seriesKey(sample));
    return seconds ? { ...span, ms: seconds * 1000 } : [];
  });
  const declaredMs = (at: Instant): number | undefined => declarations.find((span) => covers(span, at))?.ms;
  const result =
    finished.length >= 2 &&
    backtest({ finished, declaredMs, window, intervalSeconds, targetSeconds: target?.rpoSeconds });
  if (!result || !sample) {
    throw new AppError(
      'invalid',
      'A backtest needs at least two finished snapshots or backups of this workload.',
      'workloadId',
    );
  }
  const {
    window: { from, until: to },
    replayed,
    actual,
    ...counts
  } = result;
  const kind = sample.kind === 'backup' ? 'backup' : 'snapshot';
  const failed =
    counts.failedRuns > 0 ? `, of which ${counts.failedRuns.toLocaleString('en')} failed or were missed` : '';
  return {
    ...{ intervalSeconds, from, to, target, ...counts },
    series: {
      datasetId,
      kind,
      name: sample.schedule ?? `${kind}s`,
      intervalSeconds:
        (declaredMs(now) ?? 0) / 1000 || (observedSeconds(finished.map(({ cut }) => cut)) ?? 0),
    },
    replayed: drawn(replayed),
    actual: drawn(actual),
    summary:
      `With a ${kind} every ${formatDuration(intervalSeconds)}, exposure would have peaked at ${inWords(replayed)}. ` +
      `It really peaked at ${inWords(actual)}. This rests on ${counts.realRuns.toLocaleString('en')} real runs${failed}.`,
  };
}
