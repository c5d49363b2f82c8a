import type { Progress } from './measurement';
import { median } from './statistics';
import type { Stall } from './views';

const STALLED_SHARE = 0.1;

/** Where throughput fell under a tenth of its usual level. A line speaks for the time since the one before. */
export function stallsOf(progress: Progress[]): Stall[] {
  const moving = progress.map(({ tps }) => tps).filter((tps) => tps > 0);
  const floor = moving.length > 0 ? median(moving) * STALLED_SHARE : Infinity;
  const stalls: Stall[] = [];
  progress.forEach(({ seconds, tps }, index) => {
    if (tps >= floor) return;
    // An excerpt may start anywhere, so its first line is taken to be as long as its second.
    const from =
      progress[index - 1]?.seconds ?? Math.max(0, 2 * seconds - (progress[1]?.seconds ?? Infinity));
    const last = stalls.at(-1);
    if (last?.until === from) last.until = seconds;
    else stalls.push({ from, until: seconds });
  });
  return stalls;
}
