import type { Job } from './job';

const LABEL_LENGTH = 63;
const HASH_LENGTH = 6;

function hashOf(text: string): string {
  const sum = new TextEncoder().encode(text).reduce((hash, byte) => (hash * 257 + byte) % 2_147_483_647, 1);
  return sum.toString(36).padStart(HASH_LENGTH, '0');
}

/** Any text as a DNS label. Where it is cut short or nothing is left, a hash keeps it apart from others. */
export function labelOf(text: string, most = LABEL_LENGTH): string {
  const label = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9-]+/g, '-')
    .replace(/^-+|-+$/g, '');
  if (label && label.length <= most) return label;
  const hash = hashOf(text);
  return `${label.slice(0, most - HASH_LENGTH - 1) || 'workload'}-${hash}`;
}

/** Operators name Services after it, so it starts with a letter and leaves room for their suffixes. */
export function workloadName(text: string): string {
  const label = labelOf(text);
  return labelOf(/^[a-z]/.test(label) ? label : `workload-${label}`, 46);
}

/** For an object outside the workload's namespace, where its name alone could clash. */
export const sharedName = ({ namespace, name }: Job, purpose: string): string =>
  labelOf(`${namespace}-${name}-${purpose}`);

/** Stands for a value that only the user knows. */
export const blank = (what: string): string => `REPLACE_WITH_${what}`;

export const blanksIn = (text: string): string[] => [...new Set(text.match(/REPLACE_WITH_[A-Z_]*[A-Z]/g))];
