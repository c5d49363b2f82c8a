import type { ReactNode } from 'react';
import { counted } from '@/components/format/quantity';
import { Card } from '@/components/ui/card';
import { Disclosure } from '@/components/ui/disclosure';
import type { Plan } from '@/server/planner/plan-types';

export function RejectedCard({ rejected }: Pick<Plan, 'rejected'>): ReactNode {
  if (rejected.length === 0) return null;
  const byReason = new Map<string, string[]>();
  for (const { name, reason } of rejected) byReason.set(reason, [...(byReason.get(reason) ?? []), name]);
  return (
    <Card title="Rejected" description="What was tried, and is in none of the options.">
      <Disclosure summary={`${counted(rejected.length, 'block')}, for ${counted(byReason.size, 'reason')}`}>
        <dl className="divide-y">
          {[...byReason].map(([reason, names]) => (
            <div key={reason} className="grid gap-x-6 py-2 md:grid-cols-2">
              <dt className="min-w-0 font-medium">
                {names.map((name, index) => (
                  <p key={index}>{name}</p>
                ))}
              </dt>
              <dd className="min-w-0 text-muted">{reason}</dd>
            </div>
          ))}
        </dl>
      </Disclosure>
    </Card>
  );
}
