import type { ReactNode } from 'react';
import { Field, Select } from '@/components/ui/field';
import type { ReportChoices } from '@/server/reports/views';
import type { Scope } from '@/server/reports/scope';

export const SCOPE_KINDS = ['organisation', 'cluster', 'namespace', 'tier', 'application'] as const;

export interface PickedScope {
  scope: (typeof SCOPE_KINDS)[number];
  name: string;
  /** Narrows a namespace. Blank for all clusters. */
  cluster: string;
}

const TITLES = {
  organisation: 'Whole organisation',
  cluster: 'Cluster',
  namespace: 'Namespace',
  tier: 'Tier',
  application: 'Application',
};

/** Null until it has the name that it needs. */
export function toScope({ scope: kind, name, cluster }: PickedScope): Scope | null {
  if (kind === 'organisation') return { kind };
  if (name === '') return null;
  return kind === 'namespace' && cluster ? { kind, name, cluster } : { kind, name };
}

/** A link may name something that is no longer listed, and the picker must still show it. */
function options(names: string[], picked: string): ReactNode {
  return [...new Set([...names, picked])].filter(Boolean).map((name) => (
    <option key={name} value={name}>
      {name}
    </option>
  ));
}

interface ScopeFieldsProps {
  choices: ReportChoices;
  picked: PickedScope;
  className?: string;
  onChange: (picked: PickedScope) => void;
}

export function ScopeFields({ choices, picked, className, onChange }: ScopeFieldsProps): ReactNode {
  const { scope, name, cluster } = picked;
  const namesOf = (kind: PickedScope['scope']): string[] =>
    kind === 'organisation' ? [] : choices[`${kind}s`];
  return (
    <>
      <Field label="Scope" className={className}>
        <Select
          value={scope}
          onChange={(event) => {
            const kind = event.target.value as PickedScope['scope'];
            onChange({ scope: kind, name: namesOf(kind)[0] ?? '', cluster: '' });
          }}
        >
          {SCOPE_KINDS.map((kind) => (
            <option key={kind} value={kind} disabled={kind !== 'organisation' && namesOf(kind).length === 0}>
              {TITLES[kind]}
            </option>
          ))}
        </Select>
      </Field>
      {scope !== 'organisation' && (
        <Field label={TITLES[scope]} className={className}>
          <Select value={name} onChange={(event) => onChange({ scope, cluster, name: event.target.value })}>
            {name === '' && <option value="">Choose one</option>}
            {options(namesOf(scope), name)}
          </Select>
        </Field>
      )}
      {scope === 'namespace' && (
        <Field label="In cluster" className={className}>
          <Select
            value={cluster}
            onChange={(event) => onChange({ scope, name, cluster: event.target.value })}
          >
            <option value="">All clusters</option>
            {options(choices.clusters, cluster)}
          </Select>
        </Field>
      )}
    </>
  );
}
