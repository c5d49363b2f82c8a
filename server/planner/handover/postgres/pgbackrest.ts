import { iniOf } from '../formats';
import type { Sheet } from '../job';
import { blank } from '../names';
import type { Archive, Layout } from './layout';

/** The suffix keeps a workload named "global" out of that section. */
const stanzaOf = ({ job }: Layout): string => `${job.name}-db`;

export const archiveCommandOf = (layout: Layout): string =>
  `pgbackrest --stanza=${stanzaOf(layout)} archive-push %p`;

export const repositoryOf = ({ job }: Layout, { baseBackups }: Archive): Record<string, string> => ({
  'repo1-path': `/${job.namespace}/${job.name}`,
  'repo1-retention-full-type': 'count',
  'repo1-retention-full': String(baseBackups),
});

export const s3EndpointOf = ({ bucket }: Archive): string =>
  bucket.endpoint ?? `s3.${bucket.region}.amazonaws.com`;

export function pgBackRest(layout: Layout, archive: Archive): Sheet {
  const { api, name, region, endpoint } = archive.bucket;
  const stanza = stanzaOf(layout);
  const store = {
    s3: {
      'repo1-s3-bucket': name,
      'repo1-s3-region': region,
      'repo1-s3-endpoint': s3EndpointOf(archive),
      'repo1-s3-uri-style': endpoint && 'path',
    },
    gcs: { 'repo1-gcs-bucket': name },
    azure: { 'repo1-azure-container': name, 'repo1-azure-account': blank('STORAGE_ACCOUNT') },
  }[api];
  return {
    title: 'pgBackRest settings',
    file: 'pgbackrest',
    ...iniOf({
      global: { 'repo1-type': api, ...store, ...repositoryOf(layout, archive), 'start-fast': 'y' },
      [stanza]: { 'pg1-path': blank('DATA_DIRECTORY') },
    }),
    notes: [
      `It goes with the Patroni or the plain settings. Add the bucket's credentials, run "pgbackrest --stanza=${stanza} stanza-create" once, and schedule "pgbackrest --stanza=${stanza} --type=full backup" daily.`,
    ],
  };
}
