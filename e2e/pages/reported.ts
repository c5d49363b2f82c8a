import type { ReportedWorkload } from '@/server/ingest/report-schema';

export function minutesAgo(minutes: number): string {
  return new Date(Date.now() - minutes * 60_000).toISOString();
}

interface VolumeOptions {
  /** Applies to the loss of a zone. */
  rpo?: string;
  snapshotMinutesAgo?: number;
  namespace?: string;
}

/** A zonal disk, and perhaps one snapshot that outlives the zone. */
export function volumeWorkload(
  name: string,
  { rpo, snapshotMinutesAgo, namespace = 'shop' }: VolumeOptions = {},
): ReportedWorkload {
  const copies: ReportedWorkload['datasets'][number]['copies'] = [
    {
      id: 'disk',
      kind: 'primary',
      source: 'volumes',
      place: { node: '*', zone: 'eu-1a', region: 'eu-1', cluster: 'self' },
    },
  ];
  if (snapshotMinutesAgo !== undefined) {
    const cut = minutesAgo(snapshotMinutesAgo);
    const place = { node: '*', zone: '*', region: 'eu-1', cluster: '*' };
    copies.push({
      id: `snap-${snapshotMinutesAgo}`,
      kind: 'snapshot',
      source: 'csi',
      place,
      dataTime: cut,
      usableFrom: cut,
    });
  }
  return {
    namespace,
    kind: 'StatefulSet',
    name,
    annotations: rpo ? { 'highwater.dev/rpo.zone': rpo } : {},
    datasets: [{ id: 'data', sizeBytes: 1024 ** 3, copies }],
  };
}
