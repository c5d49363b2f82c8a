import type { ReactNode } from 'react';
import { STATUS_LOOK } from '@/components/status/wording';
import { Badge } from '@/components/ui/badge';
import type { Check, Outcome, ReportDocument } from '@/server/reports/document';
import { CHECK_WORDS, EVIDENCE_WORDS, OUTCOME_WORDS } from '@/server/reports/wording';

export const OUTCOME_LOOK = {
  kept: STATUS_LOOK.met,
  missed: STATUS_LOOK.breached,
  unproven: STATUS_LOOK.unknown,
  'no-target': STATUS_LOOK['no-target'],
};
const CHECK_LOOK = { pass: STATUS_LOOK.met, fail: STATUS_LOOK.breached, unknown: STATUS_LOOK.unknown };
const EVIDENCE_LOOK = {
  evidenced: STATUS_LOOK.met,
  partly: STATUS_LOOK['at-risk'],
  'not-evidenced': STATUS_LOOK['no-target'],
};

function mark({ tone, icon }: (typeof STATUS_LOOK)['met'], words: string): ReactNode {
  return (
    // Keeps its width in a table, where a badge would otherwise be cut short.
    <span className="inline-block w-max">
      <Badge tone={tone} icon={icon}>
        {words}
      </Badge>
    </span>
  );
}

export function OutcomeBadge({ outcome }: { outcome: Outcome }): ReactNode {
  return mark(OUTCOME_LOOK[outcome], OUTCOME_WORDS[outcome]);
}

export function CheckBadge({ check }: { check: Check }): ReactNode {
  return mark(CHECK_LOOK[check], CHECK_WORDS[check]);
}

export function EvidenceBadge({ evidence }: Pick<ReportDocument['controls'][number], 'evidence'>): ReactNode {
  return mark(EVIDENCE_LOOK[evidence], EVIDENCE_WORDS[evidence]);
}

/** A table cell's words, with a quieter line beneath. */
export function Noted({ note, children }: { note: ReactNode; children: ReactNode }): ReactNode {
  return (
    <>
      {children}
      {note && <p className="text-xs font-normal text-muted">{note}</p>}
    </>
  );
}
