import {
  BellOff,
  BellRing,
  Check,
  ChevronsUp,
  Eye,
  Hourglass,
  OctagonAlert,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { formatMoment } from '@/components/format/time';
import { Badge } from '@/components/ui/badge';
import type { AlertView } from '@/server/alerts/views';

const SEVERITY_LOOK = {
  critical: { label: 'Critical', tone: 'bad', icon: OctagonAlert },
  warning: { label: 'Warning', tone: 'warn', icon: TriangleAlert },
} as const;

/** None is green: an alert also ends when its target is removed. */
const STATE_LOOK = {
  pending: { label: 'In hold-down', icon: Hourglass },
  firing: { label: 'Firing', icon: BellRing },
  resolved: { label: 'Resolved', icon: Check },
  superseded: { label: 'Turned worse', icon: ChevronsUp },
};

export const isOpen = ({ state }: AlertView): boolean => state === 'pending' || state === 'firing';

export function AlertBadges({ alert }: { alert: AlertView }): ReactNode {
  const [severity, state] = [SEVERITY_LOOK[alert.severity], STATE_LOOK[alert.state]];
  return (
    <span className="flex flex-wrap gap-1">
      <Badge tone={isOpen(alert) ? severity.tone : 'neutral'} icon={severity.icon}>
        {severity.label}
      </Badge>
      <Badge icon={state.icon}>{state.label}</Badge>
    </span>
  );
}

/** Whether anyone was told, and what they did about it. */
export function Hearing({ alert }: { alert: AlertView }): ReactNode {
  const {
    acknowledged,
    silenced,
    deliveries: { sent, pending, failed },
  } = alert;
  const counts = [
    sent && `${sent} sent`,
    pending && `${pending} waiting`,
    failed && `${failed} failed`,
  ].filter(Boolean);
  const early = alert.state === 'pending' || pending > 0;
  const tone =
    failed > 0 ? 'text-bad' : sent === 0 && !early && !silenced && isOpen(alert) ? 'text-warn' : '';
  return (
    <div className="min-w-0 space-y-0.5 text-xs text-muted">
      <p className={tone}>
        {[sent === 0 && (early ? 'Nobody told yet' : 'Nobody was told'), ...counts]
          .filter(Boolean)
          .join(' · ')}
      </p>
      {acknowledged && (
        <p title={formatMoment(acknowledged.at)}>
          <Eye className="mr-1 inline size-3" />
          Acknowledged by {acknowledged.by}
        </p>
      )}
      {silenced && (
        <p>
          <BellOff className="mr-1 inline size-3" />
          Silenced until {formatMoment(silenced.until)}: {silenced.reason}
        </p>
      )}
    </div>
  );
}
