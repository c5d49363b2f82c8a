import { covers, type Instant } from '../model/vocabulary';
import type { ReportedCopy, ReportedDataset, Series } from './blueprint';
import { noise } from './noise';

const iso = (at: Instant): string => new Date(at).toISOString();

/** The restore points of a series that are finished and not yet expired at `at`, oldest first. */
export function restorePoints(series: Series, key: string, at: Instant): ReportedCopy[] {
  const {
    everySeconds,
    takesSeconds,
    punctual,
    keepSeconds,
    locked,
    undeclared,
    policy,
    pauses,
    failures,
    ...traits
  } = series;
  const every = everySeconds * 1000;
  const keep = keepSeconds * 1000;
  // Each series has a minute of its own, as on a real cluster.
  const offset = Math.floor((noise(key, -1) * Math.min(everySeconds, 6 * 3600)) / 60) * 60_000;
  const gaps = [...(pauses ?? []), ...(failures ?? [])];

  const points: ReportedCopy[] = [];
  for (let run = Math.floor((at - keep - offset) / every) + 1; run * every + offset <= at; run++) {
    const cut = run * every + offset;
    const usableFrom = cut + Math.round(takesSeconds * (punctual ? 1 : 0.8 + 0.2 * noise(key, run))) * 1000;
    if (usableFrom > at || gaps.some((gap) => covers(gap, cut))) continue;
    points.push({
      ...traits,
      id: `${series.id}-${iso(cut).slice(0, 16).replace(/[-:]/g, '').replace('T', '-')}`,
      schedule: series.id,
      dataTime: iso(cut),
      usableFrom: iso(usableFrom),
      usableUntil: iso(cut + keep),
      ...(locked && { lockedUntil: iso(cut + keep) }),
    });
  }
  return undeclared ? points.map((point) => ({ ...point, schedule: undefined })) : points;
}

export function declaredSchedules(all: Series[], at: Instant): ReportedDataset['schedules'] {
  return all
    .filter((series) => !series.undeclared)
    .map((series) => ({
      id: series.id,
      ...series.policy,
      intervalSeconds: series.everySeconds,
      keepSeconds: series.keepSeconds,
      failing: series.failures?.some((failure) => covers(failure, at))
        ? 'its last run ended in an error'
        : undefined,
      paused: series.pauses?.some((pause) => covers(pause, at)) ?? false,
    }));
}
