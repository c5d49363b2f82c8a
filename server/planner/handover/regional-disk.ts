import { NEW_CLAIMS_ONLY, storageClassOf, yamlOf } from './formats';
import type { Job, Sheet } from './job';

export function regionalDisk(job: Job): Sheet[] {
  const google = job.inputs.site.provider === 'gcp';
  const storageClass = google
    ? storageClassOf(job, 'pd.csi.storage.gke.io', { type: 'pd-balanced', 'replication-type': 'regional-pd' })
    : storageClassOf(job, 'disk.csi.azure.com', { skuName: 'Premium_ZRS' });
  return [
    {
      title: 'Storage class',
      file: 'regional-disk',
      ...yamlOf(storageClass),
      notes: [
        NEW_CLAIMS_ONLY,
        google
          ? "Keep room for the pod in both of the disk's zones. Machine series without Persistent Disk need the type hyperdisk-balanced-high-availability instead."
          : 'Keep room for the pod in a second zone.',
      ],
    },
  ];
}
