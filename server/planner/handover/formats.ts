import { stringify } from 'yaml';
import type { Job, Sheet } from './job';
import { sharedName } from './names';

type Text = Pick<Sheet, 'language' | 'text'>;

export type Settings = Record<string, string | number | undefined>;

/** Kubernetes and Patroni read YAML 1.1, where a bare `on` or `no` is a boolean. */
export const yamlOf = (...documents: object[]): Text => ({
  language: 'yaml',
  text: documents
    .map((document) =>
      stringify(document, { compat: 'yaml-1.1', aliasDuplicateObjects: false, lineWidth: 0 }),
    )
    .join('---\n'),
});

const linesOf = (settings: Settings, line: (key: string, value: string) => string): string =>
  Object.entries(settings)
    .map(([key, value]) => (value === undefined ? '' : `${line(key, String(value))}\n`))
    .join('');

export const propertiesOf = (settings: Settings): Text => ({
  language: 'ini',
  text: linesOf(settings, (key, value) => `${key}=${value}`),
});

export const iniOf = (sections: Record<string, Settings>): Text => ({
  language: 'ini',
  text: Object.entries(sections)
    .map(([section, settings]) => `[${section}]\n${propertiesOf(settings).text}`)
    .join('\n'),
});

export const postgresConfOf = (settings: Settings): Text => ({
  language: 'ini',
  text: linesOf(settings, (key, value) => `${key} = '${value.replaceAll("'", "''")}'`),
});

export const scriptOf = (...lines: string[]): Text => ({
  language: 'shell',
  text: ['#!/usr/bin/env bash', 'set -euo pipefail', ...lines, ''].join('\n'),
});

export const storageClassName = (job: Job): string => sharedName(job, 'replicated');

export const storageClassOf = (
  job: Job,
  provisioner: string,
  parameters: Record<string, string>,
): object => ({
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name: storageClassName(job) },
  provisioner,
  volumeBindingMode: 'WaitForFirstConsumer',
  allowVolumeExpansion: true,
  parameters,
});

export const NEW_CLAIMS_ONLY =
  'A storage class applies to new claims only. Make a claim of this class, and copy or restore the data into it.';
