import { bucketFor, type Bucket } from './buckets';
import { instantSnapshots } from './google-instant';
import type { Job, Sheet } from './job';
import { kasten } from './kasten';
import { blank, sharedName } from './names';
import { velero } from './velero';
import { yugabyteBackups, yugabyteSnapshots } from './yugabyte';

/** What a backup tool is asked to keep. */
export interface Series {
  purpose: string;
  bucket: Bucket;
  otherRegion: boolean;
  /** The volume's data goes to the bucket. */
  moved: boolean;
  /** The disk has no snapshots. */
  fromFiles: boolean;
  /** The provider keeps only so many. */
  capped?: boolean;
  snapshotClass?: { metadata: { name: string }; driver: string; [field: string]: unknown };
  notes: string[];
}

const withTool = (job: Job, series: Series): Sheet[] => [
  (job.inputs.site.installed.includes('Kasten') ? kasten : velero)(job, series),
];

const FAR_SNAPSHOTS = {
  gcp: { driver: 'pd.csi.storage.gke.io', parameters: { 'storage-locations': blank('OTHER_REGION') } },
  azure: {
    driver: 'disk.csi.azure.com',
    parameters: { incremental: 'true', location: blank('OTHER_REGION') },
  },
};

const EBS_COPY =
  "This file keeps snapshots in the volume's own region: the EBS driver can't copy them. Add an EventBridge rule on the EBS createSnapshot event that runs CopySnapshot into the other region, and delete each copy when its source expires. Restore there from the copy's id. Until then, nothing survives the region.";

export function snapshots(job: Job<'snapshots'>): Sheet[] {
  const { where } = job.recipe;
  const { provider } = job.inputs.site;
  if (where === 'in-database') return yugabyteSnapshots(job);
  if (where === 'instant') return instantSnapshots(job);
  const otherRegion = where === 'other-region';
  const far =
    otherRegion && (provider === 'gcp' || provider === 'azure') ? FAR_SNAPSHOTS[provider] : undefined;
  return withTool(job, {
    purpose: 'snapshots',
    bucket: bucketFor(provider, otherRegion, false),
    otherRegion,
    moved: false,
    fromFiles: false,
    capped: provider === 'azure' && where !== 'in-storage',
    snapshotClass: far && {
      apiVersion: 'snapshot.storage.k8s.io/v1',
      kind: 'VolumeSnapshotClass',
      metadata: { name: sharedName(job, 'other-region') },
      deletionPolicy: 'Delete',
      ...far,
    },
    notes: otherRegion && !far ? [EBS_COPY] : [],
  });
}

export function exportsToBucket(
  job: Job<'export'>,
  purpose = job.block.locked ? 'locked' : 'exports',
): Sheet[] {
  const { block, recipe, option, inputs } = job;
  const bucket = bucketFor(inputs.site.provider, recipe.otherRegion, block.locked);
  if (inputs.workload.engine === 'yugabytedb') return yugabyteBackups(job, bucket, purpose);
  const newStorage = option.blocks.some(({ family }) => family === 'storage-replication');
  return withTool(job, {
    purpose,
    bucket,
    otherRegion: recipe.otherRegion,
    moved: true,
    fromFiles: inputs.site.disk === 'local' && !newStorage,
    notes: [],
  });
}
