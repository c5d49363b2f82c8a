import stringify from 'safe-stable-stringify';
import type { SourceFailure } from '../model/facts';

export interface ScopedFailure extends SourceFailure {
  /** The keys of the workloads that it touches. Without them it touches all. */
  workloads?: string[];
}

/** A clock that is further off than this is a finding. */
export const SKEW_FINDING_SECONDS = 60;

/** What is stored with a stretch of contact. */
export interface ContactValue {
  failures: ScopedFailure[];
  skewSeconds?: number;
}

export const encodeContact = (value: ContactValue): string => stringify(value);
export const decodeContact = (text: string): ContactValue => JSON.parse(text) as ContactValue;

export function touches(failure: ScopedFailure, workload: string): boolean {
  return failure.workloads?.includes(workload) ?? true;
}
