import type { z } from 'zod';
import { planRequestSchema } from '@/server/planner/inputs';
import { FIELDS, INSTALLED, TARGET_PATHS, YES_OR_NO } from './fields';

export type TypedRequest = z.input<typeof planRequestSchema>;

/** What was typed, by path. Null was never touched, and an empty text was cleared. */
export type Texts = Record<string, string | null>;
export type Faults = Record<string, string | undefined>;

const BOOLEANS = FIELDS.filter(({ choices }) => choices === YES_OR_NO).map(({ path }) => path);

export function hasOwnTargets(texts: Texts): boolean {
  return TARGET_PATHS.some((path) => typeof texts[path] === 'string');
}

export const listIn = (text: string): string[] => text.split(',').filter(Boolean);

export function requestOf(texts: Texts): TypedRequest {
  const request: Record<string, unknown> = hasOwnTargets(texts) ? { targets: {} } : {};
  for (const [path, text] of Object.entries(texts)) {
    if (text === null || (text.trim() === '' && path !== INSTALLED)) continue;
    const keys = path.split('.');
    const parent = keys
      .slice(0, -1)
      .reduce((part, key) => (part[key] ??= {}) as Record<string, unknown>, request);
    parent[keys.at(-1) ?? path] =
      path === INSTALLED ? listIn(text) : BOOLEANS.includes(path) ? text === 'true' : text;
  }
  return request;
}

/** Every field's fault at once, where the server would name only the first. */
export function faultsIn(request: TypedRequest): Faults {
  const issues = planRequestSchema.safeParse(request).error?.issues ?? [];
  return Object.fromEntries(
    issues.map(({ path, message }) => [
      path.filter((key) => typeof key === 'string').join('.'),
      path[0] === 'workloadId' ? 'There is no such workload.' : asSentence(message),
    ]),
  );
}

export function asSentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1).replace(/\.$/, '')}.`;
}
