import { groupBy } from '../model/collections';
import type { ExposurePoint } from './views';

/** Drops the points that lie on a straight line between their neighbours. */
function corners(points: ExposurePoint[]): ExposurePoint[] {
  const kept: ExposurePoint[] = [];
  for (const point of points) {
    const [a, b] = [kept.at(-2), kept.at(-1)];
    if (b?.at === point.at && b.seconds === point.seconds) continue;
    if (a && b && isBetween(a, b, point)) kept.pop();
    kept.push(point);
  }
  return kept;
}

function isBetween(a: ExposurePoint, b: ExposurePoint, c: ExposurePoint): boolean {
  if (a.seconds === null || b.seconds === null || c.seconds === null)
    return a.seconds === b.seconds && b.seconds === c.seconds;
  if (a.at === b.at || b.at === c.at) return false;
  return Math.abs(a.seconds + ((c.seconds - a.seconds) * (b.at - a.at)) / (c.at - a.at) - b.seconds) < 1e-6;
}

/** At most `limit` points. Each stretch of time keeps its ends, its peak, its trough and a gap if it has one. */
export function thinned(line: ExposurePoint[], limit = 3000): ExposurePoint[] {
  const points = corners(line);
  const [first, last] = [points[0], points.at(-1)];
  if (points.length <= limit || !first || !last) return points;
  const bucketMs = (last.at - first.at + 1) / Math.floor(limit / 5);
  const buckets = groupBy(points, ({ at }) => Math.floor((at - first.at) / bucketMs));
  return [...buckets.values()].flatMap((bucket) => {
    const known = bucket
      .filter(({ seconds }) => seconds !== null)
      .sort((a, b) => (a.seconds ?? 0) - (b.seconds ?? 0));
    const kept = [
      bucket[0],
      bucket.at(-1),
      known[0],
      known.at(-1),
      bucket.find(({ seconds }) => seconds === null),
    ];
    return bucket.filter((point) => kept.includes(point));
  });
}
