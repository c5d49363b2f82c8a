import { createHash } from 'node:crypto';

/** A number in [0, 1) that depends only on its arguments, so any moment can be simulated on its own. */
export function noise(key: string, index: number): number {
  return createHash('sha256').update(`${key}/${index}`).digest().readUInt32BE() / 2 ** 32;
}

/** Noise joined by straight lines between whole positions. */
export function smoothNoise(key: string, position: number): number {
  const index = Math.floor(position);
  const share = position - index;
  return noise(key, index) * (1 - share) + noise(key, index + 1) * share;
}
