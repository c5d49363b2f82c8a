import { scriptOf } from './formats';
import { keptOf, paceOf, type Job, type Sheet } from './job';
import { blank, labelOf } from './names';

export function instantSnapshots({ block, namespace, name }: Job): Sheet[] {
  const series = labelOf(`hw-${namespace}-${name}`, 48);
  return [
    {
      title: 'Google instant snapshots',
      file: 'instant-snapshots',
      ...scriptOf(
        `disk=${blank('DISK')}`,
        `zone=${blank('ZONE')}`,
        '# A disk holds 32 at most, so room is made first.',
        `gcloud compute instant-snapshots list --filter='labels.series=${series}' --sort-by='~creationTimestamp' --format='value(name)' |`,
        `  tail -n +${keptOf(block)} |`,
        '  xargs -r -n 1 gcloud compute instant-snapshots delete --quiet --zone="$zone"',
        `gcloud compute instant-snapshots create "${series}-$(date +%s)" --source-disk="$disk" --zone="$zone" --labels=series=${series}`,
      ),
      notes: [
        `The disk's CSI driver can't take instant snapshots, so neither can Velero or Kasten. Run this script every ${paceOf(block) / 60} min, from a CronJob or Cloud Scheduler.`,
        'For a regional disk, use --region in place of --zone.',
        'Instant snapshots are deleted with their disk.',
      ],
    },
  ];
}
