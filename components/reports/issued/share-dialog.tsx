import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Failure } from '@/components/api/loaded';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { CommandBlock } from '@/components/ui/command-block';
import { Dialog } from '@/components/ui/dialog';
import { Field, Select } from '@/components/ui/field';
import type { Instant } from '@/server/model/vocabulary';
import { formatCount, formatMoment } from '@/server/reports/wording';
import type { ReportView } from '@/server/reports/views';

const LIFETIMES_IN_DAYS = [1, 7, 30, 90];

interface ShareDialogProps {
  report: ReportView;
  timeZone: string;
  now: Instant;
  onClose: () => void;
}

export function ShareDialog({ report: { id, links }, timeZone, now, onClose }: ShareDialogProps): ReactNode {
  const trpc = useTRPC();
  const [days, setDays] = useState(30);
  const share = useMutation(trpc.reports.share.mutationOptions());
  const revoke = useMutation(trpc.reports.revoke.mutationOptions({ onSuccess: () => share.reset() }));
  const moment = (at: Instant): string => formatMoment(at, timeZone, 'second');
  return (
    <Dialog
      title="Share this report"
      description="Anyone with the link can read and download this revision, and see its sign-offs, without signing in."
      onClose={onClose}
    >
      <div className="space-y-3">
        <div className="flex items-end gap-2">
          <Field label="Expires after" className="flex-1">
            <Select value={days} onChange={(event) => setDays(Number(event.target.value))}>
              {LIFETIMES_IN_DAYS.map((lifetime) => (
                <option key={lifetime} value={lifetime}>
                  {formatCount(lifetime, 'day')}
                </option>
              ))}
            </Select>
          </Field>
          <Button variant="primary" busy={share.isPending} onClick={() => share.mutate({ id, days })}>
            Make a link
          </Button>
        </div>
        {share.data && (
          <>
            <CommandBlock label="Link to the report" command={`${location.origin}${share.data.path}`} />
            <p role="status" className="text-muted">
              Copy it now: it is shown only once.
            </p>
          </>
        )}
        <Failure error={share.error ?? revoke.error} />
        {links.length > 0 && (
          <ul aria-label="Links" className="divide-y rounded-md border">
            {links.map((link) => (
              <li key={link.id} className="flex items-center gap-3 px-3 py-2">
                <div className="min-w-0 flex-1">
                  {link.revokedAt === null
                    ? `${link.expiresAt > now ? 'Expires' : 'Expired'} ${moment(link.expiresAt)}`
                    : `Revoked ${moment(link.revokedAt)}`}
                  <p className="text-xs text-muted">
                    Made by {link.author}, {moment(link.createdAt)}
                  </p>
                </div>
                {link.revokedAt === null && link.expiresAt > now && (
                  <Button
                    variant="danger"
                    disabled={revoke.isPending}
                    onClick={() => revoke.mutate({ id: link.id })}
                  >
                    Revoke
                  </Button>
                )}
              </li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}
