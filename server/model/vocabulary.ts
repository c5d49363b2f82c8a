export const SCENARIOS = ['pod', 'node', 'zone', 'region', 'cluster', 'corruption', 'ransomware'] as const;
export type Scenario = (typeof SCENARIOS)[number];

/** Worst first. */
export const STATUSES = ['unprotected', 'breached', 'unknown', 'at-risk', 'met', 'no-target'] as const;
export type Status = (typeof STATUSES)[number];

export const COPY_KINDS = ['primary', 'replica', 'snapshot', 'backup', 'log'] as const;
export type CopyKind = (typeof COPY_KINDS)[number];

export const RTO_PARTS = ['detect', 'decide', 'restore', 'replay', 'reconnect'] as const;
export type RtoPartName = (typeof RTO_PARTS)[number];

export type Basis = 'measured' | 'modelled' | 'assumed';

/**
 * Facts that a source may be unable to read:
 * - `volume-place`: how much a storage driver's volumes survive. Subject: the driver.
 * - `copy-place`: where a driver's snapshots or an archive are kept. Subject: the driver or archive.
 * - `bucket-region`: whether a cloud's bucket is in another region. Subject: the bucket.
 * - `whole-copy`: whether a `partial` copy holds all the data. Subject: the subscriber.
 */
export const QUESTION_KINDS = ['volume-place', 'copy-place', 'bucket-region', 'whole-copy'] as const;

/** Milliseconds since the Unix epoch. */
export type Instant = number;

/** From `from` up to but not including `until`, which is Infinity while it lasts. */
export interface Span {
  from: Instant;
  until: Instant;
}

export interface Range {
  low: number;
  high: number;
}

export function worstStatus(statuses: Iterable<Status>): Status {
  let worst: Status = 'no-target';
  for (const status of statuses) {
    if (STATUSES.indexOf(status) < STATUSES.indexOf(worst)) worst = status;
  }
  return worst;
}

export function isBreach(status: string | undefined): status is 'unprotected' | 'breached' {
  return status === 'unprotected' || status === 'breached';
}

export function covers(span: Span, at: Instant): boolean {
  return span.from <= at && at < span.until;
}

export function byScenario<T>(make: (scenario: Scenario) => T): Record<Scenario, T> {
  return Object.fromEntries(SCENARIOS.map((scenario) => [scenario, make(scenario)])) as Record<Scenario, T>;
}
