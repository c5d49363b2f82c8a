import type { Instant, Scenario } from '../model/vocabulary';
import type { Outcome } from './document';

export const FORMATS = ['json', 'csv', 'pdf'] as const;
export type Format = (typeof FORMATS)[number];

export interface ReportChoices {
  timeZone: string;
  monitoredSince: Instant | null;
  clusters: string[];
  namespaces: string[];
  tiers: string[];
  applications: string[];
}

export interface ReportRow {
  id: string;
  periodLabel: string;
  scopeLabel: string;
  revision: number;
  supersededBy: string | null;
  author: string;
  issuedAt: Instant;
  state: 'working' | 'ready' | 'failed';
  progress: number;
  summary: { verdict: Outcome; headline: string } | null;
  signOffCount: number;
}

export interface ReportView extends ReportRow {
  files: { format: Format; sha256: string; bytes: number }[];
  signOffs: { reviewer: string; comment: string; signedAt: Instant }[];
  links: { id: string; author: string; createdAt: Instant; expiresAt: Instant; revokedAt: Instant | null }[];
}

export interface SharedReport extends Pick<
  ReportView,
  'periodLabel' | 'scopeLabel' | 'revision' | 'issuedAt' | 'files' | 'signOffs'
> {
  superseded: boolean;
  expiresAt: Instant;
}

export interface ScheduleView {
  id: string;
  every: 'month' | 'quarter';
  scopeLabel: string;
  channelIds: string[];
  nextAt: Instant;
  nextLabel: string;
}

export interface ExceptionView {
  id: string;
  workloadId: string;
  workload: string;
  scenario: Scenario | null;
  owner: string;
  reason: string;
  recordedBy: string;
  acceptedAt: Instant;
  expiresAt: Instant;
  withdrawnAt: Instant | null;
}
