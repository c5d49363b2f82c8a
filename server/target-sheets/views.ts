import type { WorkloadIdentity } from '../fleet/views';

export interface Difference {
  /** "Tier", "Zone RPO", "Objective" and so on. */
  what: string;
  before: string | null;
  after: string | null;
  /** It asks for less than before, or is dropped. */
  loosened: boolean;
}

export interface SheetChange {
  row: number;
  workload: WorkloadIdentity;
  loosened: boolean;
  differences: Difference[];
}

export interface SheetPreview {
  /** Those that loosen a target come first. */
  changes: SheetChange[];
  loosened: number;
  unchanged: number;
  ignoredColumns: string[];
  /** Rows of an export in which a cell was emptied, which changes nothing. */
  clearedRows: number[];
  /** Of the changes. An import that is given it does exactly these, or nothing. */
  fingerprint: string;
}
