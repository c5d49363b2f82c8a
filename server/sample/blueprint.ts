import type { ReportedWorkload } from '../ingest/report-schema';
import type { Place } from '../model/facts';
import type { Span } from '../model/vocabulary';

export type ReportedDataset = ReportedWorkload['datasets'][number];
export type ReportedCopy = ReportedDataset['copies'][number];

/** What a copy says of itself whatever the time. */
type Traits = Omit<ReportedCopy, 'kind' | 'dataTime' | 'usableFrom' | 'usableUntil' | 'lockedUntil'> & {
  source: string;
};

/** A replica or log archive, which trails the primary. */
export interface Follower extends Traits {
  kind: 'replica' | 'log';
  /** Its usual lag. Zero makes it a member of the write quorum. */
  lagSeconds: number;
  /** While stalled it takes in nothing, and is outside the quorum. */
  stalls?: Span[];
}

/** Snapshots or backups made on a schedule. */
export interface Series extends Traits {
  kind: 'snapshot' | 'backup';
  everySeconds: number;
  /** The longest that a run takes. A punctual series always takes just that. */
  takesSeconds: number;
  punctual?: boolean;
  keepSeconds: number;
  /** Immutable for as long as it is kept. */
  locked?: boolean;
  /** Made by a script, so that no schedule is declared. */
  undeclared?: boolean;
  /** Its schedule's name in the tool, and the command that ends a pause. */
  policy?: { label: string; resume?: string; passesOver?: string };
  pauses?: Span[];
  /** The schedule runs, but makes nothing. */
  failures?: Span[];
}

export interface DatasetBlueprint extends Pick<
  ReportedDataset,
  'id' | 'sizeBytes' | 'activity' | 'recovery' | 'promotions'
> {
  primary: Traits;
  followers?: Follower[];
  series?: Series[];
  /** The members are the primary and its synchronous followers. */
  quorum?: { acks: number; voters?: (string | { id: string; place: Place })[]; mayFallBack?: boolean };
}

export interface WorkloadBlueprint extends Omit<ReportedWorkload, 'datasets'> {
  namespace: string;
  datasets: DatasetBlueprint[];
  /** Stretches in which a source can't read this workload. */
  blindSpots?: (Span & { source: string; error: string })[];
}

export interface ClusterBlueprint {
  name: string;
  seed: number;
  workloads: WorkloadBlueprint[];
  /** Stretches in which the agent is not running. */
  outages?: Span[];
}
